package action

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
)

// Env is all that an action may reach. Handing it less is the whole sandbox.
type Env struct {
	Files     files.System
	Sockets   Sockets
	Workspace *workspace.Workspace
	Server    *demo.Server // lasts as long as the Env; reached by its own means, not through Sockets
	Now       func() time.Time

	// Progress is told how long work is going. It is cheap, and safe to call
	// often and from any goroutine. total is 0 where it is unknown.
	Progress func(what string, done, total int64)

	// Confirm asks the user a question with the answers yes and no. Where
	// nobody can be asked, the answer is no.
	Confirm func(question string) bool

	// Passphrase asks the user for that of a backup, twice if it is a new one.
	// Where nobody can be asked, it is empty.
	Passphrase func(isNew bool) (string, error)

	// Waiting is told when a wait for the workspace's lock has lasted a second,
	// and again when it is over. It may be called from any goroutine.
	Waiting func(waiting bool)

	// Filming says that the result will be played, so an action may keep what saves its film from running it again.
	Filming bool

	// Out and Log take what an action that goes on running, as serve does, has
	// to say meanwhile. In a terminal they are standard output and standard error.
	Out, Log io.Writer
}

// NewEnv returns an Env that reaches all of this machine and tells nobody
// anything. The caller closes it.
func NewEnv(ws *workspace.Workspace) *Env {
	return &Env{
		Files:      files.Host{},
		Sockets:    HostSockets{},
		Workspace:  ws,
		Server:     demo.NewServer(os.TempDir()),
		Now:        time.Now,
		Progress:   func(string, int64, int64) {},
		Confirm:    func(string) bool { return false },
		Passphrase: func(bool) (string, error) { return "", nil },
		Waiting:    func(bool) {},
		Out:        io.Discard,
		Log:        io.Discard,
	}
}

// WithContext returns the Env for one command or job, and every front end runs
// those in one. ctx ends its waits for the workspace's lock, and its Files guard
// the keys, the ledger and the recorded files against every save.
func (e *Env) WithContext(ctx context.Context) *Env {
	env := *e
	if env.Workspace == nil {
		return &env
	}
	if earlier, ok := env.Files.(*guard); ok {
		env.Files = earlier.System
	}
	env.Workspace = env.Workspace.WithContext(ctx, env.Waiting)
	env.Files = newGuard(ctx, env)
	return &env
}

// History returns the requests that the workspace keeps.
func (e *Env) History() history.History { return history.In(e.Workspace) }

// Close ends the embedded server.
func (e *Env) Close() error { return e.Server.Close() }

// Sandboxed reports whether the Env belongs to a scenario, so that an action
// can refuse at once what could only fail later.
func (e *Env) Sandboxed() bool {
	_, closed := e.Sockets.(NoSockets)
	return closed
}

// Sockets opens connections.
type Sockets interface {
	Dial(ctx context.Context, network, address string) (net.Conn, error)
	Listen(ctx context.Context, network, address string) (net.Listener, error)
}

// HostSockets is this machine's network.
type HostSockets struct{}

// Dial implements [Sockets].
func (HostSockets) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return (&net.Dialer{Timeout: 10 * time.Second}).DialContext(ctx, network, address)
}

// Listen implements [Sockets].
func (HostSockets) Listen(ctx context.Context, network, address string) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, network, address)
}

// ErrNoSockets is the answer to a scenario that asks for the network.
var ErrNoSockets = errors.New("a scenario may talk only to its own embedded server")

// NoSockets refuses every connection.
type NoSockets struct{}

// Dial implements [Sockets].
func (NoSockets) Dial(context.Context, string, string) (net.Conn, error) { return nil, ErrNoSockets }

// Listen implements [Sockets].
func (NoSockets) Listen(context.Context, string, string) (net.Listener, error) {
	return nil, ErrNoSockets
}
