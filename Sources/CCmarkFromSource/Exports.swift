// Stands in for the system library on Apple platforms. See Package.swift.
@_exported import cmark_gfm
@_exported import cmark_gfm_extensions
