package netcmd

import (
	"errors"
	"testing"

	"github.com/trustbench/trustbench/core/action"
)

func TestSandboxRefusesTCP(t *testing.T) {
	elect := Elect{Transport: overTCP}
	if _, err := elect.Run(t.Context(), &action.Env{Sockets: action.NoSockets{}}); !errors.Is(err, action.ErrNoSockets) {
		t.Errorf("got %v", err)
	}
}
