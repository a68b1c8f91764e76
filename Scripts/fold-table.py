"""Usage: fold-table.py <case_fold_switch.inc

Prints C that folds case as cmark's switch does. That has a call for each character, and is ten times as large gzipped.
"""

import re
import sys

rows = []
previous = 0
for written, pushes in re.findall(r"case (0x\w+):(.*?)break;", sys.stdin.read(), re.DOTALL):
    scalar = int(written, 16)
    first, *others = (int(push, 16) for push in re.findall(r"0x\w+", pushes))
    second, third = [*others, 0, 0][:2]
    rows.append(f"{{{scalar - previous}, {first - scalar}, {second}, {third}}}")
    previous = scalar

print(f"""static const struct {{ int32_t step, shift; uint16_t second, third; }} folds[] = {{{", ".join(rows)}}};
int row = 0, scalar = folds[0].step;
while (scalar < c && row < {len(rows) - 1}) scalar += folds[++row].step;
bufpush(scalar == c ? c + folds[row].shift : c);
if (scalar == c && folds[row].second) bufpush(folds[row].second);
if (scalar == c && folds[row].third) bufpush(folds[row].third);""")
