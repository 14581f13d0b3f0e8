# Sentences for the BLEU questions. A sentence is a list of phrases, and a phrase lists its
# wordings between bars. Plain wordings mean the same; one after * is a bad translation; a lone -
# lets the phrase be left out. A word in capitals is drawn from `words`, once for the sentence.
version: 1
words:
  PERSON: [teacher, doctor, farmer, driver, student, baker, nurse, pilot, waiter, painter, lawyer]
  RELATIVE: [sister, brother, aunt, uncle, cousin, father, mother, neighbour]
  ANIMAL: [cat, dog, fox, goat, rabbit, horse, duck, lamb]
  THING: [key, book, letter, ticket, phone, map, bag, wallet, camera, coat]
  FOOD: [bread, soup, rice, fish, cheese, fruit, cake, pasta]
  PLACE: [station, market, library, museum, harbour, hospital, school, hotel, theatre]
  ROOM: [kitchen, garden, office, cellar, hall, garage]
  VEHICLE: [train, bus, ferry, tram, coach]
  DAY: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  WEATHER: [snow, storm, fog, rain, wind]
sentences:
  - - the PERSON | *PERSON | *the the PERSON
    - left | forgot | left behind | *has forget | *left left
    - the THING | *THING | *the THING the
    - on the VEHICLE | *in VEHICLE | *on the the VEHICLE | -
    - on DAY | last DAY | *on the DAY | *DAY | -
  - - my RELATIVE | *the my RELATIVE | *my my RELATIVE
    - buys | gets | picks up | *is buy | *buys buys
    - fresh FOOD | *FOOD fresh | *fresh fresh FOOD | *the fresh FOOD
    - at the market | from the market | *in market | *at the the market | -
    - every DAY | each DAY | every single DAY | *every every DAY | *all the DAY | -
  - - the ANIMAL | *ANIMAL | *the ANIMAL the ANIMAL
    - slept | was asleep | was fast asleep | *sleeped | *was was sleep
    - under the tree | beneath the tree | *under tree | *under of the tree | *the tree under the
    - all afternoon | the whole afternoon | for the whole afternoon | *the all the afternoon | -
  - - the VEHICLE | *VEHICLE | *the the VEHICLE
    - to the PLACE | for the PLACE | *to PLACE | *to to the PLACE | -
    - was late | was delayed | was held up | *was was late | *had lateness
    - again | once again | *again again | -
    - because of the WEATHER | due to the WEATHER | *because the WEATHER | *for the the WEATHER | -
  - - we | *us | *we we
    - walked | went on foot | *walked walked | *did walking
    - to the PLACE | over to the PLACE | *to PLACE | *until the PLACE | *to the to the PLACE
    - with the PERSON | together with the PERSON | *with PERSON | *with with the PERSON | -
    - after lunch | once lunch was over | *after the lunch | *after after lunch | -
  - - she | *her | *she she
    - found | came across | *finded | *found found
    - the old THING | *the THING old | *the old old THING | *old THING
    - in the ROOM | *in ROOM | *in the the ROOM | *inside of ROOM | -
    - this morning | earlier this morning | *the today morning | *this this morning | -
  - - the PERSON | *PERSON | *the PERSON the
    - gave | handed | *gived | *gave gave
    - the THING | *THING | *the the THING
    - to my RELATIVE | over to my RELATIVE | *to the my RELATIVE | *at my RELATIVE | *to to my RELATIVE
    - at the door | in the doorway | *at door | *at the the door | -
  - - the PLACE | *PLACE | *the the PLACE
    - near the river | by the river | next to the river | *near of river | *the river near the | -
    - is closed | is shut | is not open | *is is closed | *closes closed
    - on DAY | every DAY | *on the DAY | *in DAY
    - in winter | during the winter | *in the the winter | *at winter | -
  - - our RELATIVE | *the our RELATIVE | *our our RELATIVE
    - cooked | made | prepared | *cooked cooked | *did cook
    - the FOOD | *FOOD | *the FOOD the FOOD
    - for the children | for the kids | *for children | *for for the children | *to the childs | -
    - last night | yesterday evening | *the last night | *last last night | -
  - - a small ANIMAL | a little ANIMAL | *small ANIMAL | *a a small ANIMAL | *a ANIMAL small
    - ran | came running | *runned | *ran ran
    - into the ROOM | *in ROOM | *into into the ROOM | *into the the ROOM
    - during the storm | in the middle of the storm | *during storm | *the storm during the | -
  - - he | *him | *he he
    - waited | was waiting | stood waiting | *waited waited | *was wait
    - for the VEHICLE | *the VEHICLE | *for the the VEHICLE | *for for VEHICLE
    - outside the PLACE | in front of the PLACE | *out of PLACE | *outside the the PLACE | -
    - for an hour | for a whole hour | *for one hours | *since an hour | -
  - - please | *please please | -
    - put | place | *puts | *you put put
    - the THING | *THING | *the THING the THING
    - on the table | on top of the table | *on table | *on on the table | *over the the table
    - in the ROOM | *of ROOM | *in the the ROOM | -
    - before you go | before you leave | before leaving | *before to go | *before you you go | -
  - - the young PERSON | *the PERSON young | *the young young PERSON | *young PERSON
    - works | has a job | *is work | *works works
    - near the PLACE | close to the PLACE | not far from the PLACE | *near of PLACE | *near the the PLACE
    - in the summer | during the summer | in summer | *on the summer | *the the summer | -
  - - they | *them | *they they
    - could not see | were unable to see | *not could see | *could not not see | *could see not
    - the PLACE | *PLACE | *the the PLACE
    - from the VEHICLE | *from VEHICLE | *from from the VEHICLE | -
    - in the dark | in the darkness | because it was dark | *in dark | *in the the dark | -
  - - the children | the kids | *childs | *the the children
    - fed | gave food to | *feeded | *fed fed
    - the hungry ANIMAL | *the ANIMAL hungry | *hungry ANIMAL | *the hungry hungry ANIMAL
    - behind the house | at the back of the house | *behind house | *behind of the the house | -
    - on DAY | last DAY | *on the DAY | *DAY | -
  - - i | *me | *i i
    - would like | want | would like to have | *would want want | *like
    - some more FOOD | a little more FOOD | *more more FOOD | *some FOOD more
    - for my RELATIVE | *for the my RELATIVE | *for for my RELATIVE | *to my RELATIVE | -
    - if there is any | if any is left | *if there is is | *if it has | -
