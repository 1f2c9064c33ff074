package scenario

import (
	"fmt"
	"io"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/mask"
)

// largestKeyFile spares a large network or trace a second reading.
const largestKeyFile = 256 << 10

// refuseKeyAsData refuses to read a private key as a network, a trace or rules.
// Its lines would come back as names, which a report could not know for a key.
func refuseKeyAsData(sys files.System, line command.Line) error {
	if lab := line.Lab(); lab != "net" && lab != "queue" {
		return nil
	}
	for _, field := range line.Fields {
		if field.Path == command.PathIn && isKeyFile(sys, field.Value) {
			return fmt.Errorf("%s holds a private key, which a scenario may not read as data", field.Value)
		}
	}
	return nil
}

// isKeyFile leaves it to the command to say why a file cannot be read.
func isKeyFile(sys files.System, name string) bool {
	file, err := files.Open(sys, name)
	if err != nil {
		return false
	}
	defer file.Close()
	holds, _ := mask.HoldsPrivateKey(io.LimitReader(input.Text(file), largestKeyFile))
	return holds
}
