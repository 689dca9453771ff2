Terdragon { ; three dragons in one
  Angle 3
  Axiom F
  F=F+F-F
}

Twig { ; shorter and in a new colour at each fork
  Angle 12
  Axiom +++FX
  X=@.7<1[+FX][-FX]
}
