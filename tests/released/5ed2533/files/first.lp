:- not take(1).
