package httpcmd_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	receiverSecret = "canary-hush-hush"
	receiverBody   = `{"amount":7,"event_id":"Ev1","id":"evt_1"}`
)

// A receiver takes webhooks as their makers' docs say, without package webhook. Its zero flaws
// make it sound. It answers a duplicate with 200, and shows its state at /state.
type receiver struct {
	scheme string

	unverified  bool // it checks no signature
	optional    bool // it checks a signature only if there is one
	rewrites    bool // it checks the signature over JSON that it has written again
	undated     bool // it does not check the date
	forgetful   bool // it knows no repeat
	racy        bool // it looks a request up, and stores it later
	storesLast  bool // it is racy, and refuses a copy that it has run once it cannot store it
	byHeaderID  bool // it knows a repeat by the id in a header, signed or not
	byEventID   bool // it knows a repeat by a field that no drill renews
	bySignature bool // it knows a repeat by the text of Stripe-Signature
	byURL       bool // it knows a repeat by its URL too

	silent    bool          // it answers a bad request with 200 as well
	duplicate int           // its answer to one, if not 200
	delay     time.Duration // until a run shows
	lags      bool          // a run shows only the second time that the state is asked for

	seen, stored sync.Map
	runs, looked atomic.Int32
	asked, shown atomic.Int32
}

// proof returns what a request offers, and the signature that it should have.
func (h *receiver) proof(r *http.Request, body string) (got, want, date, id string) {
	mac := func(text string) []byte {
		m := hmac.New(sha256.New, []byte(receiverSecret))
		m.Write([]byte(text))
		return m.Sum(nil)
	}
	get := r.Header.Get
	switch h.scheme {
	case "stripe":
		date, got, _ = strings.Cut(strings.TrimPrefix(get("Stripe-Signature"), "t="), ",v1=")
		got, _, _ = strings.Cut(got, ",")
		var event struct{ ID string }
		_ = json.Unmarshal([]byte(body), &event)
		return got, fmt.Sprintf("%x", mac(date+"."+body)), date, event.ID
	case "slack":
		date = get("X-Slack-Request-Timestamp")
		return get("X-Slack-Signature"), fmt.Sprintf("v0=%x", mac("v0:"+date+":"+body)), date, date + body
	case "standard-webhooks":
		date, id = get("webhook-timestamp"), get("webhook-id")
		return get("webhook-signature"), "v1," + base64.StdEncoding.EncodeToString(mac(id+"."+date+"."+body)), date, id
	case "shopify":
		return get("X-Shopify-Hmac-Sha256"), base64.StdEncoding.EncodeToString(mac(body)), "", body
	}
	return get("X-Hub-Signature-256"), fmt.Sprintf("sha256=%x", mac(body)), "", body
}

func (h *receiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/state" {
		runs := h.runs.Load()
		if h.lags {
			runs = h.shown.Swap(runs)
		}
		fmt.Fprintf(w, `{"asked": %d, "books": {"total": %d}}`, h.asked.Add(1), 7*runs)
		return
	}
	body, _ := io.ReadAll(r.Body)
	var event map[string]any
	_ = json.Unmarshal(body, &event)
	if h.rewrites {
		body, _ = json.Marshal(event)
	}
	got, want, date, id := h.proof(r, string(body))
	unix, _ := strconv.ParseInt(date, 10, 64)
	forged := got != want && !h.unverified && (got != "" || !h.optional)
	if forged || date != "" && !h.undated && time.Since(time.Unix(unix, 0)) > 5*time.Minute {
		if !h.silent {
			http.Error(w, `{"expected": "`+want+`"}`, http.StatusUnauthorized)
		}
		return
	}
	switch {
	case h.byHeaderID:
		id = r.Header.Get("X-GitHub-Delivery") + r.Header.Get("X-Shopify-Webhook-Id")
	case h.byEventID:
		id = fmt.Sprint(event["event_id"])
	case h.bySignature:
		id = r.Header.Get("Stripe-Signature")
	case h.byURL:
		id += r.RequestURI
	}
	switch {
	case h.storesLast:
		if h.isNew(id) {
			h.runs.Add(1)
		}
		if _, taken := h.stored.LoadOrStore(id, true); taken {
			w.WriteHeader(http.StatusConflict)
		}
	case !h.forgetful && !h.isNew(id):
		w.WriteHeader(max(h.duplicate, http.StatusOK))
	case h.delay > 0:
		time.AfterFunc(h.delay, func() { h.runs.Add(1) })
	default:
		h.runs.Add(1)
	}
}

func (h *receiver) isNew(id string) bool {
	if _, seen := h.seen.Load(id); h.racy && !seen {
		// Its store is slow enough for a second copy to look, however busy the machine is.
		h.looked.Add(1)
		for giveUp := time.Now().Add(10 * time.Second); h.looked.Load() < 2 && time.Now().Before(giveUp); {
			time.Sleep(time.Millisecond)
		}
		h.seen.Store(id, true)
		return true
	}
	_, seen := h.seen.LoadOrStore(id, true)
	return !seen
}
