struct Reading {
    var channel: UInt8 = 1
    var time = 0
    var x = 0.0, y = 0.0, z = 0.0
    var status = ${flag}()
}

struct Log {
    var first: Reading
    var second: Reading
}

final class Station {
    var latest = Reading()
}

func measure() {
    let reading = Reading()
    let log = Log(first: reading, second: reading)
    let history = [reading, reading]
    let station = Station()
    // @ready
    print(log.second.time, history.count, station.latest.channel)
}

measure()
