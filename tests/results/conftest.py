from tests.browser import browser, page  # noqa: F401
from tests.grading.hall import hall  # noqa: F401
