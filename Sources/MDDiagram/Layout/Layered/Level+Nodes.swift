extension Level {
  /// Draws a node with its captions and loops, or the label of an edge.
  func add(_ index: Int, in band: Band, to scene: inout Scene) {
    let item = items[index]
    guard item.depth > 0 else { return }
    let start = band.start + (item.node == nil ? (band.depth - item.depth) / 2 : 0)
    let rect = direction.rect(
      across: item.position - item.before, along: start, breadth: item.breadth, depth: item.depth)
    scene.add(item.label, in: rect, isOnLines: true)
    if let cluster = item.cluster {
      add(cluster, of: item, in: rect, to: &scene)
    } else {
      item.card?.add(to: &scene, in: rect, node: item.node)
    }
    addCaptions(of: item, start: start, to: &scene)
    for loop in loops(of: index) { add(loop, below: item, start: start, to: &scene) }
  }

  private func add(_ cluster: Cluster, of item: Item, in rect: Rect, to scene: inout Scene) {
    let across = item.position - middle(of: cluster)
    var inner = cluster.scene
    inner.move(
      by: direction.isVertical
        ? Cell(x: across, y: rect.y - cluster.frame.y) : Cell(x: rect.x - cluster.frame.x, y: across))
    for index in inner.lines.indices { inner.lines[index].group = item.node }
    scene.boxes += [Scene.Box(rect: rect, shape: .frame, node: item.node)] + inner.boxes
    scene.lines += inner.lines
    scene.texts += inner.texts
  }

  private func addCaptions(of item: Item, start: Int, to scene: inout Scene) {
    for side in Side.both {
      for port in item.ports[side] where !port.caption.isEmpty {
        let border = border(of: item, on: side, start: start)
        let depth = direction.depth(of: port.caption.size)
        let along = side == .lower ? border + captionStart : border - captionStart - depth + 1
        add(port.caption, beside: item.position + port.offset, along: along, to: &scene)
      }
    }
  }

  private func add(_ loop: Loop, below item: Item, start: Int, to scene: inout Scene) {
    let border = border(of: item, on: .lower, start: start)
    let source = item.position + loop.source.offset
    let target = item.position + loop.target.offset
    let points = [
      direction.cell(across: source, along: border), direction.cell(across: source, along: border + loop.turn),
      direction.cell(across: target, along: border + loop.turn), direction.cell(across: target, along: border),
    ]
    scene.lines.append(line(points, for: loop.edge))
    add(loop.label, beside: target, along: border + loop.labelStart, to: &scene)
  }

  private func add(_ text: TextBlock, beside line: Int, along: Int, to scene: inout Scene) {
    let breadth = direction.breadth(of: text.size)
    let depth = direction.depth(of: text.size)
    let rect = direction.rect(across: line + captionOffset, along: along, breadth: breadth, depth: depth)
    scene.add(text, in: rect, isCentered: false)
  }
}
