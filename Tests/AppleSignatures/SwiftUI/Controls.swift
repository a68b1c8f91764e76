import Foundation

public struct Button<Label: View>: PrimitiveView {
  public init(action: @escaping @MainActor () -> Void, @ViewBuilder label: () -> Label) {}
  public init(_ title: some StringProtocol, action: @escaping @MainActor () -> Void) where Label == Text {}
}

public struct TextField: PrimitiveView {
  public init(_ title: some StringProtocol, text: Binding<String>) {}
}

public struct SecureField: PrimitiveView {
  public init(_ title: some StringProtocol, text: Binding<String>) {}
}

public struct Toggle: PrimitiveView {
  public init(_ title: some StringProtocol, isOn: Binding<Bool>) {}
}

public struct DatePicker: PrimitiveView {
  public init(_ title: some StringProtocol, selection: Binding<Date>, displayedComponents: DatePickerComponents) {}
}

public struct ProgressView: PrimitiveView {
  public init() {}
}

public enum DatePickerComponents { case date, hourAndMinute }
public enum ControlSize { case small }
public enum PrimitiveButtonStyle { case borderless, bordered, borderedProminent }
public enum TextFieldStyle { case roundedBorder }

extension View {
  public func buttonStyle(_ style: PrimitiveButtonStyle) -> some View { self }
  public func textFieldStyle(_ style: TextFieldStyle) -> some View { self }
  public func controlSize(_ controlSize: ControlSize) -> some View { self }
}
