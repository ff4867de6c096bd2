func keep(_ action: () -> Void) -> () -> Void {
    return action
}
