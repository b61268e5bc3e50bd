[M2] (grid-kit)
#R B36/S23:T8,6
#G 8
#N Glider
#C It travels.
$$$$.***$
4 0 0 1 0
5 0 0 2 0
..*$...*$
4 4 0 0 0
5 5 0 0 0
6 0 3 0 6
