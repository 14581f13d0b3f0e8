# For the temperature question: the start of a sentence, and tokens that could come next.
version: 1
openings:
  for breakfast she had: eggs toast tea coffee porridge fruit rice yoghurt
  he went to work by: bus train bike car tram ferry taxi boat
  the door was painted: red blue green white black yellow grey brown
  tomorrow will be: sunny cold wet windy warm dry foggy mild
  she plays the: piano violin flute drums guitar cello harp trumpet
  we met at the: station market library museum harbour school hotel park
  in the field stood a: horse cow goat tree barn tractor sheep tent
  please pass me the: salt bread butter water sugar pepper milk jam
  my sister is a: doctor teacher pilot nurse lawyer farmer baker painter
  he forgot his: keys phone wallet coat ticket glasses passport umbrella
  the film was: long funny dull sad good strange short moving
  the bridge is made of: stone steel wood iron brick rope concrete glass
  at school she studied: maths history music physics art biology law chemistry
  the soup tastes of: garlic lemon onion ginger mint tomato smoke fish
  they spent the summer: swimming reading working walking sailing camping writing cycling
  the cat slept on the: sofa bed mat roof chair stairs rug shelf
