package redisclient

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	pollInterval = 250 * time.Millisecond
	// viewLife is how long a view counts. A caller may ask more of [Primary.Confirmed].
	viewLife = 3 * time.Second
)

// A watch keeps asking every node of a cluster, or every sentinel, who is primary.
// Each has a goroutine and a connection of its own, so one that hangs delays no other.
type watch struct {
	client  *Client
	stop    context.CancelFunc
	pollers sync.WaitGroup

	mu     sync.Mutex
	polled map[string]error // the last failure at each address, or nil
	quorum quorum
}

// startWatch returns when it has tried all the servers that it has heard of.
func startWatch(ctx context.Context, client *Client) *watch {
	w := &watch{
		client: client,
		polled: make(map[string]error),
		quorum: quorum{views: make(map[string]*view), current: make(map[int]string)},
	}
	lasting, stop := context.WithCancel(context.WithoutCancel(ctx))
	w.stop = stop
	defer context.AfterFunc(ctx, stop)()
	var unheard sync.WaitGroup
	w.mu.Lock()
	w.add(lasting, client.addrs, &unheard)
	w.mu.Unlock()
	unheard.Wait()
	return w
}

func (w *watch) close() {
	w.stop()
	w.pollers.Wait()
}

// add starts a poller for each new address, which counts in unheard until its first result.
func (w *watch) add(ctx context.Context, addrs []string, unheard *sync.WaitGroup) {
	for _, addr := range addrs {
		if _, known := w.polled[addr]; !known {
			w.polled[addr] = nil
			unheard.Add(1)
			w.pollers.Go(func() { w.poll(ctx, addr, unheard) })
		}
	}
}

func (w *watch) poll(ctx context.Context, addr string, unheard *sync.WaitGroup) {
	server := w.client.connect(w.client.seedOptions(), addr)
	defer server.Close()
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // which ends a read

	w.ask(ctx, server, unheard)
	unheard.Done()
	for !w.retire(addr) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
			w.ask(ctx, server, new(sync.WaitGroup))
		}
	}
}

func (w *watch) ask(ctx context.Context, server *redis.Client, unheard *sync.WaitGroup) {
	call, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var v *view
	var err error
	if w.client.mode == Cluster {
		v, err = askNode(call, server)
	} else {
		v, err = askSentinel(call, server, w.client.name)
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	w.polled[server.Options().Addr] = err
	if err != nil {
		return
	}
	if last := w.quorum.views[v.id]; last == nil || last.asked.Before(v.asked) {
		w.quorum.views[v.id] = v
	}
	maps.DeleteFunc(w.quorum.views, func(_ string, old *view) bool { return v.asked.Sub(old.asked) > viewLife })
	w.add(ctx, v.peers, unheard)
}

// retire forgets a failing address that neither the URL nor any view has, and reports whether it did.
func (w *watch) retire(addr string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if slices.Contains(w.client.addrs, addr) || w.polled[addr] == nil {
		return false
	}
	for _, v := range w.quorum.views {
		if slices.Contains(v.peers, addr) {
			return false
		}
	}
	delete(w.polled, addr)
	return true
}

func (w *watch) primary(slot int) (addr string, confirmed time.Time, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var found confirmation
	if w.client.mode == Cluster {
		found = w.quorum.byCluster(slot)
	} else {
		found = w.quorum.bySentinels()
	}
	if time.Since(found.asOf) > viewLife {
		return "", time.Time{}, w.whyNone(slot)
	}
	return found.addr, found.asOf, nil
}

func (w *watch) whyNone(slot int) error {
	problem := "no majority of the sentinels names a primary"
	suspects := slices.Sorted(maps.Keys(w.polled))
	if w.client.mode == Cluster {
		problem = "no majority of the cluster confirms the shard's primary"
		var owners []string
		for _, v := range w.quorum.views {
			if owner := v.owner(slot); owner.id != "" {
				owners = append(owners, owner.addr)
			}
		}
		if len(owners) == 0 && len(w.quorum.views) > 0 {
			return fmt.Errorf("no node of the cluster serves slot %d", slot)
		}
		slices.Sort(owners)
		suspects = append(owners, suspects...)
	}
	for _, addr := range suspects {
		if err := w.polled[addr]; err != nil {
			return fmt.Errorf("%s: asking %s: %w", problem, addr, err)
		}
	}
	return fmt.Errorf("%s: %w", problem, context.DeadlineExceeded) // they are slow, or do not agree yet
}
