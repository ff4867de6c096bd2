struct Point {}
class Sprite {
    weak var position: Point?
}
