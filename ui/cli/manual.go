package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
)

const manualHead = `.TH TRUSTBENCH 1 "" "Trustbench %s"
.nh
.ad l
.SH NAME
trustbench \- a workbench for four mechanisms of trust in a network
.SH SYNOPSIS
.B trustbench
.RI [ command ]
.RI [ flags ]
.SH DESCRIPTION
With no command, Trustbench opens its window.
Whatever the window does is also a command:
.B net
elects a network's central node,
.B dna
proves files,
.B http
tests requests against replay, and
.B queue
schedules them by priority.
.SH EXIT STATUS
0 when the job is done, 1 when a check said no, 2 for bad usage or input, and 130 when it was stopped.
.SH FILES
.TP
.I ~/.local/share/trustbench
The workspace, which holds your ledger and keys. Save it with
.BR "trustbench workspace backup" .
.SH FLAGS OF EVERY COMMAND
`

// manual prints the manual page, from the same grammar as the help, for a package to install.
type manual struct{ root *kong.Node }

// AfterApply is how kong hands a command the grammar that it is part of.
func (m *manual) AfterApply(parser *kong.Kong) error {
	m.root = parser.Model.Node
	return nil
}

func (*manual) Title() string { return "The manual page" }

func (m *manual) Run(_ context.Context, env *action.Env) (action.Result, error) {
	var page strings.Builder
	fmt.Fprintf(&page, manualHead, assets.Version)
	describeValues(&page, m.root)
	page.WriteString(".SH COMMANDS\n")
	for _, command := range m.root.Leaves(true) {
		usage := command.Path()
		for _, argument := range command.Positional {
			usage += " " + argument.Summary()
		}
		fmt.Fprintf(&page, ".SS\n%s\n%s\n", roff("trustbench "+usage), roff(command.Help))
		describeValues(&page, command)
	}
	_, err := io.WriteString(env.Out, page.String())
	return nil, err
}

func describeValues(page *strings.Builder, command *kong.Node) {
	describe := func(name string, value *kong.Value) {
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR\n%s\n", roff(name), roff(kong.DefaultHelpValueFormatter(value)))
	}
	for _, argument := range command.Positional {
		describe(argument.Summary(), argument)
	}
	for _, flag := range command.Flags {
		if !flag.Hidden {
			describe(flag.String(), flag.Value)
		}
	}
}

// roff makes a line of text that is no request, and whose hyphens and quotes can be pasted into a shell.
func roff(text string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n", " ").Replace(text)
}
