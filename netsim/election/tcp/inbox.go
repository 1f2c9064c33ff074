package tcp

import (
	"bufio"
	"io"
	"sync"

	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// inbox holds the frames that have reached a node. It never makes a link wait,
// or two nodes that wrote to each other at once could block for ever.
type inbox struct {
	mu     sync.Mutex
	frames []frame
	wakeup chan struct{}
}

type frame struct {
	from protocol.Port
	body []byte
}

func newInbox() *inbox { return &inbox{wakeup: make(chan struct{}, 1)} }

// fill reads one link until it fails or is closed.
func (in *inbox) fill(from protocol.Port, link io.Reader) error {
	r := bufio.NewReaderSize(link, linkBuffer)
	for {
		body, err := readFrame(r)
		if err != nil {
			return err
		}
		in.mu.Lock()
		in.frames = append(in.frames, frame{from, body})
		in.mu.Unlock()
		in.notify()
	}
}

// notify has the node look at its inbox and its timer.
func (in *inbox) notify() {
	select {
	case in.wakeup <- struct{}{}:
	default:
	}
}

// take empties the inbox.
func (in *inbox) take() []frame {
	in.mu.Lock()
	defer in.mu.Unlock()
	frames := in.frames
	in.frames = nil
	return frames
}
