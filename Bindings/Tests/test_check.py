"""The findings of `mdstream check`, from Python."""

import pytest
import streammarkdown

OPEN_FENCE = "Run this:\n\n```sh\nmake tea\n"


def test_a_finding_has_its_rule_and_line() -> None:
    assert [(finding.rule, finding.line) for finding in streammarkdown.check(OPEN_FENCE)] == [("unclosed-fence", 3)]


def test_only_a_finding_that_is_not_allowed_fails() -> None:
    streammarkdown.assert_clean(OPEN_FENCE + "```\n")
    streammarkdown.assert_clean(OPEN_FENCE, allow=["unclosed-fence"])
    with pytest.raises(AssertionError, match=r"line 3: .*\(unclosed-fence\)"):
        streammarkdown.assert_clean(OPEN_FENCE)


def test_an_unknown_rule_is_refused() -> None:
    with pytest.raises(ValueError, match="no-such-rule"):
        streammarkdown.check("Tea.", allow=["no-such-rule"])


def test_a_string_is_markdown_and_one_rule_needs_no_list() -> None:
    streammarkdown.assert_clean('{"error": "no date"}')
    streammarkdown.assert_clean(b'{"error": "no date"}', format="markdown")
    streammarkdown.assert_clean(OPEN_FENCE, allow="unclosed-fence")
