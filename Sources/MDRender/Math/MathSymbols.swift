import MDBytes

/// TeX's names for symbols, accents and environments.
enum MathSymbols {
  /// Pairs of a name and its symbol.
  private static let lists: [(MathNode.Role, String)] = [
    (
      .variable,
      """
      alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ mu μ
      nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ
      omega ω ell ℓ hbar ℏ imath ı jmath ȷ
      """
    ),
    (
      .ordinary,
      """
      Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω infty ∞ partial ∂ nabla ∇
      forall ∀ exists ∃ nexists ∄ emptyset ∅ varnothing ∅ neg ¬ lnot ¬ top ⊤ bot ⊥ angle ∠ measuredangle ∡ triangle △
      square □ Box □ blacksquare ■ Diamond ◇ aleph ℵ Re ℜ Im ℑ wp ℘ prime ′ degree ° dagger † ddagger ‡ checkmark ✓
      dots … ldots … dotsc … dotsb ⋯ cdots ⋯ vdots ⋮ ddots ⋱ backslash \\ vert | Vert ‖ | ‖ % % $ $ & & # # _ _
      R ℝ N ℕ Z ℤ Q ℚ C ℂ S § AA Å pounds £ euro € clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠ flat ♭ sharp ♯
      """
    ),
    (
      .binary,
      """
      times × cdot · cdotp · div ÷ pm ± mp ∓ ast ∗ * * star ⋆ circ ∘ bullet • oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙ cup ∪ cap ∩
      sqcup ⊔ sqcap ⊓ uplus ⊎ setminus ∖ wedge ∧ land ∧ vee ∨ lor ∨ veebar ⊻ diamond ⋄ ltimes ⋉ rtimes ⋊ bmod mod mod mod
      """
    ),
    (
      .relation,
      """
      le ≤ leq ≤ leqslant ⩽ ge ≥ geq ≥ geqslant ⩾ lt < gt > ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ cong ≅ equiv ≡ propto ∝
      ll ≪ gg ≫ lesssim ≲ gtrsim ≳ asymp ≍ doteq ≐ fallingdotseq ≒ triangleq ≜ coloneqq ≔ prec ≺ succ ≻ preceq ⪯
      succeq ⪰ in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ subsetneq ⊊ nsubseteq ⊈ sqsubseteq ⊑ mid ∣
      nmid ∤ parallel ∥ perp ⊥ vdash ⊢ dashv ⊣ models ⊨ vDash ⊨ therefore ∴ because ∵ nleq ≰ ngeq ≱ bowtie ⋈ to →
      rightarrow → gets ← leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ implies ⟹
      impliedby ⟸ iff ⟺ longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ Longleftarrow ⟸
      Longleftrightarrow ⟺ mapsto ↦ longmapsto ⟼ hookrightarrow ↪ twoheadrightarrow ↠ leadsto ⇝ uparrow ↑ downarrow ↓
      Uparrow ⇑ Downarrow ⇓ nearrow ↗ searrow ↘ rightleftharpoons ⇌ rightleftarrows ⇄ nrightarrow ↛ nleftarrow ↚
      nleftrightarrow ↮ nRightarrow ⇏ nLeftarrow ⇍ nLeftrightarrow ⇎ nwarrow ↖ swarrow ↙ updownarrow ↕ Updownarrow ⇕
      hookleftarrow ↩ rightsquigarrow ⇝ leftrightharpoons ⇋ rightharpoonup ⇀ nless ≮ ngtr ≯ nsim ≁ ncong ≇ nparallel ∦
      nvdash ⊬ nvDash ⊭ nsupseteq ⊉ supsetneq ⊋ sqsupseteq ⊒ leqq ≦ geqq ≧ approxeq ≊ lessgtr ≶ trianglelefteq ⊴
      """
    ),
    (.opening, "{ { lbrace { lbrack [ langle ⟨ < ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖ llbracket ⟦"),
    (.closing, "} } rbrace } rbrack ] rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖ rrbracket ⟧"),
    (.punctuation, "colon :"),
    (.limits, "sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigoplus ⨁ bigotimes ⨂ bigvee ⋁ bigwedge ⋀ bigsqcup ⨆"),
    (.integral, "int ∫ iint ∬ iiint ∭ oint ∮"),
  ]

  private static let words: [(MathNode.Role, String)] = [
    (
      .function,
      """
      sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth ln log lg exp det dim ker deg gcd hom arg Pr Tr tr
      rank sgn sign softmax sigmoid relu ReLU diag lcm Var Cov
      """
    ),
    (.limits, "lim limsup liminf max min sup inf argmax argmin"),
  ]

  /// In eighteenths of an em. The commands with none change only a size or a style.
  private static let spaces = WordTable([
    (", thinspace", 3), (": >", 4), (";", 5), ("space", 6), ("enspace", 9), ("quad", 18), ("qquad", 36),
    ("! displaystyle textstyle scriptstyle nonumber notag hline small large Large limits", 0),
  ])

  private static let symbols = WordTable(lists.map { ($0.1, $0.0) }, isPaired: true)
  private static let names = WordTable(words.map { ($0.1, $0.0) })
  /// The symbols themselves are its keys.
  private static let roles = WordTable(lists.filter { $0.0 != .ordinary }.map { ($0.1, $0.0) })

  /// What a command stands for, if it takes no argument.
  static func node(named name: Bytes) -> MathNode? {
    if let (symbol, role) = symbols.partner(of: name) { return .symbol(symbol, role) }
    if let role = names[name] { return .symbol(String(valid: name), role) }
    let isEscapedSpace = name.count == 1 && name[0].isAny(of: " \n")
    return (isEscapedSpace ? 6 : spaces[name]).map { $0 == 0 ? .empty : .space($0) }
  }

  /// For the operators and relations that a model types as they are.
  static func role(ofSymbol symbol: Bytes) -> MathNode.Role {
    let isAmbiguous = symbol.count == 1 || symbol.has("‖", at: 0)
    return (isAmbiguous ? nil : roles[symbol]) ?? .ordinary
  }

  static let accents: [String: MathNode.Accent] = [
    "hat": .init(combining: "\u{302}", spacing: "^"), "widehat": .init(combining: "\u{302}", spacing: "^"),
    "tilde": .init(combining: "\u{303}", spacing: "~"), "widetilde": .init(combining: "\u{303}", spacing: "~"),
    "bar": .init(combining: "\u{304}", spacing: "¯"), "overline": .init(combining: "\u{305}", spacing: "‾"),
    "dot": .init(combining: "\u{307}", spacing: "˙"), "ddot": .init(combining: "\u{308}", spacing: "¨"),
    "vec": .init(combining: "\u{20D7}", spacing: "→"), "overrightarrow": .init(combining: "\u{20D7}", spacing: "→"),
    "check": .init(combining: "\u{30C}", spacing: "ˇ"), "breve": .init(combining: "\u{306}", spacing: "˘"),
    "acute": .init(combining: "\u{301}", spacing: "´"), "grave": .init(combining: "\u{300}", spacing: "`"),
    "underline": .init(combining: "\u{332}", spacing: "_", isBelow: true),
    "cancel": struck, "bcancel": struck, "xcancel": struck, "sout": struck,
  ]

  private static let struck = MathNode.Accent(combining: "\u{336}", spacing: "")

  static let enclosures = [
    "ket": ("|", "⟩"), "bra": ("⟨", "|"), "braket": ("⟨", "⟩"), "abs": ("|", "|"), "norm": ("‖", "‖"),
  ]

  static let environments: [String: (String, String, MathNode.Alignment)] = [
    "matrix": ("", "", .centered), "smallmatrix": ("", "", .centered), "array": ("", "", .centered),
    "pmatrix": ("(", ")", .centered), "bmatrix": ("[", "]", .centered), "Bmatrix": ("{", "}", .centered),
    "vmatrix": ("|", "|", .centered), "Vmatrix": ("‖", "‖", .centered), "cases": ("{", "", .left),
    "dcases": ("{", "", .left), "aligned": ("", "", .alternating), "align": ("", "", .alternating),
    "alignat": ("", "", .alternating), "split": ("", "", .alternating), "eqnarray": ("", "", .left),
    "gather": ("", "", .centered), "gathered": ("", "", .centered), "equation": ("", "", .left),
    "multline": ("", "", .left),
  ]

}
