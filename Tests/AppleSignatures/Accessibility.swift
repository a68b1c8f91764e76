import Foundation

public enum AccessibilityNotification {
  public struct Announcement {
    public init(_ announcement: AttributedString) {}
    public func post() {}
  }
}

public enum AnnouncementPriority { case low, `default`, high }

extension AttributedString {
  /// Apple's is an attribute, which is found by dynamic member lookup.
  public var accessibilitySpeechAnnouncementPriority: AnnouncementPriority? {
    get { nil }
    set {}
  }
}
