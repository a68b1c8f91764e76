import StreamMarkdown

/// Stands for a snapshot in which only one section's stream may differ from the last, as in most frames.
package struct GrowthFrame {
  package let sectionID: Section.ID
  package let growth: Growth
  /// As a snapshot has them.
  let receivedCount: Int
  let safePrefix: Int

  package init(_ growth: Growth, ofSection sectionID: Section.ID, receivedCount: Int, safePrefix: Int) {
    self.sectionID = sectionID
    self.growth = growth
    self.receivedCount = receivedCount
    self.safePrefix = safePrefix
  }
}
