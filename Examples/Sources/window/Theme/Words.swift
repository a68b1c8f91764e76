import Foundation
import MDView

extension Presentation.Phrase {
  /// The one place to translate the library's words, in rows and on controls.
  var text: String { english }
}

extension Date {
  /// The time, and the day too unless that is today.
  var shortText: String {
    formatted(date: Calendar.current.isDateInToday(self) ? .omitted : .abbreviated, time: .shortened)
  }
}
