package command

import "github.com/trustbench/trustbench/internal/shell"

// Join writes args as one line that a shell, and [Split], read back as the same words.
func Join(args []string) string { return shell.Join(args) }

// Split returns the words of a command line, which is quoted as in bash on every system.
func Split(line string) ([]string, error) { return shell.Split(line) }
