class Swimmer {}
class Flyer {}
class Duck: Swimmer, Flyer {}
