// Package queuecmd holds the actions of the Queue lab. Start at [Commands].
package queuecmd

import (
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/scheduling"
)

// Commands are the subcommands of queue.
type Commands struct {
	Paper   Paper   `cmd:"" help:"Run the paper's experiment, and set its counts beside Table 1."`
	Sim     Sim     `cmd:"" help:"Simulate classes of requests that arrive at random."`
	Compare Compare `cmd:"" help:"Run every policy on the same arrivals."`
	Plan    Plan    `cmd:"" help:"Find the fewest workers that meet a goal."`
	Inspect Inspect `cmd:"" help:"Say what a log holds: its format, rates, service times and clients, and what each rule matches."`
	Replay  Replay  `cmd:"" help:"Simulate the requests of a log or a table."`
	Demo    Demo    `cmd:"" help:"Set the embedded server's queue, and send it a burst of requests."`
}

// flagError words a wrong setting as the flag of the same name. The window checks
// each at its field first, so only the terminal sees these.
func flagError(err error) error {
	if _, isSetting := errors.AsType[*scheduling.SettingError](err); isSetting {
		return fmt.Errorf("--%w", err)
	}
	return err
}
