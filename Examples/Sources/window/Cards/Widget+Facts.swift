import CGtk
import MDChat
import MDView

/// The elements of a card that only inform.
extension Widget {
  static func facts(_ facts: [Card.Fact]) -> Widget {
    let grid = Widget(gtk_grid_new())
    gtk_grid_set_column_spacing(grid.cast(), 16)
    gtk_grid_set_row_spacing(grid.cast(), 4)
    for (line, fact) in zip(Int32(0)..., facts) {
      gtk_grid_attach(grid.cast(), note(fact.title).styled("quiet").pointer, 0, line, 1, 1)
      gtk_grid_attach(grid.cast(), text(fact.value).expanding().pointer, 1, line, 1, 1)
    }
    return grid
  }

  static func steps(of stepper: Card.Stepper) -> Widget {
    let steps = stepper.steps.enumerated().map { index, name in
      guard index == stepper.current else {
        return note((index < stepper.current ? "✓ " : "○ ") + name).styled("quiet")
      }
      return note("● " + name).styled("current-step").named("\(name), \(Presentation.Phrase.currentStep.text)")
    }
    return column(steps, spacing: 4)
  }
}
