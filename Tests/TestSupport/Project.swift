import Foundation

/// Where the checkout and its built programs are.
public enum Project {
  public static let root = URL(fileURLWithPath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    .deletingLastPathComponent().path

  /// A program that was built along with the running one.
  public static func program(_ name: String) -> String {
    let folder = Bundle.allBundles.first { $0.bundlePath.hasSuffix(".xctest") }?.bundleURL.deletingLastPathComponent()
    return (folder ?? Bundle.main.bundleURL).appendingPathComponent(name).path
  }

  public static func bytes(at path: String) throws -> [UInt8] {
    Array(try Data(contentsOf: URL(fileURLWithPath: path.hasPrefix("/") ? path : "\(root)/\(path)")))
  }

  /// The files of a folder, at any depth.
  public static func files(in folder: String) -> [String] {
    let base = folder.hasPrefix("/") ? folder : "\(root)/\(folder)"
    return ((try? FileManager.default.subpathsOfDirectory(atPath: base)) ?? []).filter { $0.contains(".") }.sorted().map
    { "\(base)/\($0)" }
  }
}
