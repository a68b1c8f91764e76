#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDChat
  import MDRender
  import MDView
  import SwiftUI

  /// The control for one input of a card.
  @available(macOS 14, iOS 17, *)
  struct InputView: View {
    /// A server reads dates in this one, whichever the reader sees.
    private static var calendar: Calendar { Calendar(identifier: .gregorian) }

    let input: Card.Input
    @Binding var form: CardForm
    let translate: (Presentation.Phrase) -> String

    private var hint: String { input.placeholder?.withVisibleControls ?? "" }

    var body: some View {
      switch input.kind {
      case .toggle: Toggle(input.title, isOn: $form[isOn: input])
      case .date: picker(of: .date, units: [.year, .month, .day])
      case .time: picker(of: .hourAndMinute, units: [.hour, .minute])
      case .choice(let choices, let allowsSeveral):
        titled { ForEach(Array(choices.enumerated()), id: \.offset) { mark(for: $0.element, isBox: allowsSeveral) } }
      case .rating(let maximum):
        titled { HStack { ForEach(Array(1...max(1, maximum)), id: \.self) { star($0, of: maximum) } } }
      case .password:
        titled { SecureField(hint, text: $form[text: input]).accessibilityLabel(Text(verbatim: input.title)) }
      default: titled { TextField(hint, text: $form[text: input]).accessibilityLabel(Text(verbatim: input.title)) }
      }
    }

    private func titled(@ViewBuilder _ control: () -> some View) -> some View {
      VStack(alignment: .leading) {
        if input.label != nil { Text(verbatim: input.title) }
        control()
      }
      .textFieldStyle(.roundedBorder)
      .buttonStyle(.borderless)
    }

    private func mark(for choice: Card.Choice, isBox: Bool) -> some View {
      let isChosen = form[choice, of: input]
      let shape = isBox ? "square" : "circle"
      return Button {
        form[choice, of: input].toggle()
      } label: {
        HStack {
          Image(systemName: isChosen ? "checkmark.\(shape).fill" : shape).accessibilityHidden(true)
          Text(verbatim: choice.label.withVisibleControls)
        }
      }
      .accessibilityAddTraits(isChosen ? .isSelected : [])
    }

    private func star(_ number: Int, of maximum: Int) -> some View {
      let rating = form[numbers: input]?.first ?? 0
      return Button {
        form[numbers: input] = [number]
      } label: {
        Image(systemName: number <= rating ? "star.fill" : "star")
      }
      .accessibilityLabel(Text(verbatim: translate(.outOf(String(number), maximum))))
      .accessibilityAddTraits(number == rating ? .isSelected : [])
    }

    /// A picker cannot be empty, and would show a date that is not submitted. So a button stands in for it until then.
    @ViewBuilder private func picker(of shown: DatePickerComponents, units: [Calendar.Component]) -> some View {
      if let numbers = form[numbers: input] {
        let selection = Binding(get: { date(of: numbers, in: units) }, set: { enter($0, in: units) })
        DatePicker(input.title, selection: selection, displayedComponents: shown)
      } else {
        Button(input.title) { enter(Date(), in: units) }
          .buttonStyle(.bordered)
          .accessibilityValue(Text(verbatim: translate(.input(input.kind))))
      }
    }

    private func date(of numbers: [Int], in units: [Calendar.Component]) -> Date {
      var components = DateComponents(year: 2001, month: 1, day: 1, hour: 12)
      for (number, unit) in zip(numbers, units) { components.setValue(number, for: unit) }
      return Self.calendar.date(from: components) ?? Date()
    }

    private func enter(_ date: Date, in units: [Calendar.Component]) {
      form[numbers: input] = units.map { Self.calendar.component($0, from: date) }
    }
  }
#endif
