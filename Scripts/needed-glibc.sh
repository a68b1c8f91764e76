#!/bin/sh
# Usage: needed-glibc.sh LIBRARY
# Prints the oldest glibc that has every symbol that the library takes from it.
set -eu
objdump -T "$1" | grep -o 'GLIBC_2\.[0-9]*' | sort -V | tail -n 1 | cut -d_ -f2 | grep .
