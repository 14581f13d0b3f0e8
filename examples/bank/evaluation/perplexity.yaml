version: 1
title: Perplexity
family: perplexity
tag: extra
levels:
  easy: {effort: 7, main_mistake: summed, settings: {tokens: 3}}
  standard: {effort: 9, main_mistake: summed, settings: {tokens: 4}}
  hard: {effort: 13, main_mistake: summed, settings: {tokens: 6}}
