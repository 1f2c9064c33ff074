package demo_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/security"
)

func queued(server *demo.Server) (classes []scheduling.Class) {
	for _, outcome := range slices.Backward(server.Queue().Scheduler().Snapshot(0).Recent) {
		classes = append(classes, outcome.Class)
	}
	return classes
}

func TestOnlyAVerifiedKeyGivesALevel(t *testing.T) {
	generate := func(id string) *security.Key {
		key, err := security.GenerateKey(id, security.HMACSHA256)
		must(t, err)
		return key
	}
	gold, teller := generate("gold-client"), newKey(t)
	server := newServer(t, gold)
	must(t, server.Trust(teller))
	byGold := signTransfer(t, server.Origin(), gold)
	expect(t, server, byGold, http.StatusOK, 990)
	expect(t, server, byGold, http.StatusConflict, 990)
	expect(t, server, signTransfer(t, server.Origin(), generate("gold-client")), http.StatusUnauthorized, 990)
	expect(t, server, signTransfer(t, server.Origin(), teller), http.StatusOK, 980)

	edited, err := rules.Parse("weights.wait = 0.5\n[[session]]\nname = 'staff'\nkey = 'teller'\nlevel = 0.7")
	must(t, err)
	must(t, server.Queue().SetRules(edited))
	expect(t, server, signTransfer(t, server.Origin(), teller), http.StatusOK, 970)
	if got := server.Queue().Scheduler().Config().Weights.Wait; got != 0.5 {
		t.Errorf("the wait weight is %v, not that of the rules", got)
	}

	must(t, server.SetScheme(demo.Protocol{Name: demo.Off})) // the request still names the teller's key
	response, err := signTransfer(t, server.Origin(), teller).Send(t.Context(),
		&http.Transport{DialContext: server.Dial, DisableKeepAlives: true})
	must(t, err)
	must(t, response.Body.Close())

	want := []scheduling.Class{
		{Name: "payment+gold", Content: 1, Session: 1}, {Name: "payment", Content: 1},
		{Name: "staff", Session: 0.7}, {Name: rules.Unmatched},
	}
	if got := queued(server); !slices.Equal(got, want) {
		t.Errorf("the queue saw %v, want %v", got, want)
	}
}

func TestADroppedRequestIsOverloadedAndSpendsNoMoney(t *testing.T) {
	key := newKey(t)
	server := newServer(t, key)
	scheduler := server.Queue().Scheduler()
	config := scheduler.Config()
	config.Workers, config.Timeout = 1, time.Millisecond
	must(t, scheduler.Configure(config))
	must(t, scheduler.Do(t.Context(), scheduling.Class{Name: "hog"}, func(ctx context.Context) error {
		response, err := signTransfer(t, server.Origin(), key).Send(ctx,
			&http.Transport{DialContext: server.Dial, DisableKeepAlives: true})
		must(t, err)
		defer response.Body.Close()
		var refusal security.Refusal
		must(t, json.NewDecoder(response.Body).Decode(&refusal))
		if response.StatusCode != http.StatusServiceUnavailable || refusal.Code != security.CodeOverloaded ||
			response.Header.Get("Retry-After") == "" {
			t.Errorf("got %s, %v and %v", response.Status, refusal, response.Header)
		}
		return nil
	}))
	expect(t, server, signTransfer(t, server.Origin(), key), http.StatusOK, 990)
}

func TestServiceTimeBuildsAQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := demo.NewServer(t.TempDir()).Queue()
		config := queue.Scheduler().Config()
		config.Workers = 2
		must(t, queue.Scheduler().Configure(config))
		must(t, queue.SetServiceTime(time.Second))
		if queue.SetServiceTime(-1) == nil || queue.SetServiceTime(time.Hour) == nil {
			t.Error("a service time out of range was taken")
		}
		handler := queue.Wrap(queue.Delay(http.NotFoundHandler()))
		for range 5 {
			go handler.ServeHTTP(httptest.NewRecorder(),
				httptest.NewRequest(http.MethodPost, "/", strings.NewReader("x")))
		}
		for _, want := range []int{3, 1, 0} {
			synctest.Wait()
			got := 0
			for _, class := range queue.Scheduler().Snapshot(0).Classes {
				got += class.Counts.Left
			}
			if got != want {
				t.Errorf("%d are waiting, want %d", got, want)
			}
			time.Sleep(time.Second)
		}
	})
}
