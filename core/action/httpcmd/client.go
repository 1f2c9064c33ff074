package httpcmd

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/httpjson"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

const (
	answerTimeout = time.Minute
	// keptBytes is shared among the response bodies of one command.
	keptBytes = 32 << 20
)

// client carries a signed request to its server unchanged. It uses no proxy,
// asks for no compression and follows no redirect.
type client struct {
	env       *action.Env
	transport *http.Transport
	clocks    *security.Transport // only to ask servers for their time
}

func newClient(env *action.Env, to history.Entry) (*client, error) {
	dial := env.Server.Dial
	if !to.Draft.ForEmbedded() {
		if env.Sandboxed() {
			return nil, fmt.Errorf("%w: give a path alone, such as /transfer, not a full URL", action.ErrNoSockets)
		}
		dial = env.Sockets.Dial
	}
	transport := &http.Transport{
		DialContext:            dial,
		TLSClientConfig:        &tls.Config{RootCAs: to.Roots()},
		ResponseHeaderTimeout:  answerTimeout,
		DisableCompression:     true,
		MaxResponseHeaderBytes: 256 << 10,
	}
	clocks := &security.Transport{Signer: security.Signer{Now: env.Now}, Base: transport}
	return &client{env, transport, clocks}, nil
}

func (c *client) close() { c.transport.CloseIdleConnections() }

// deliver sends the same bytes a number of times, each after the last has been answered.
func (c *client) deliver(ctx context.Context, sent history.Entry, times int) (*Delivery, error) {
	protocol, err := signedBy(sent)
	if err != nil {
		return nil, err
	}
	delivery := &Delivery{Request: sent.Number, Sent: sent, window: protocol.Window(c.env.Server.Window())}
	for i := range times {
		c.env.Progress("Sending", int64(i), int64(times))
		response, err := c.watch(ctx, sent, protocol, keptBytes/times)
		if err != nil && i > 0 {
			return nil, fmt.Errorf("copy %d of %d, after the first was answered with %d: %w", i+1, times,
				delivery.Responses[0].Status, err)
		} else if err != nil {
			return nil, err
		}
		response.Replay = i > 0
		delivery.Responses = append(delivery.Responses, response)
		if response.Observation != nil {
			delivery.Balances = &response.After
		}
	}
	return delivery, nil
}

// signedBy returns the scheme that a stored request was signed by here. It reads no file.
func signedBy(sent history.Entry) (demo.Protocol, error) {
	name := demo.Scheme(sent.Draft.Scheme)
	if !name.IsFile() {
		return name.Load(nil)
	}
	own, err := webhook.Parse(sent.SchemeText)
	return demo.Protocol{Name: name, Webhook: own}, err
}

// watch makes one exchange. It puts the embedded server under the scheme that
// the request was signed by, and sees the inside.
func (c *client) watch(ctx context.Context, sent history.Entry, protocol demo.Protocol, keep int) (
	response Response, err error,
) {
	if !sent.Draft.ForEmbedded() {
		return c.exchange(ctx, sent.Signed, keep)
	}
	seen, err := c.env.Server.Observe(ctx, func(ctx context.Context) (err error) {
		if err := c.env.Server.SetScheme(protocol); err != nil {
			return err
		}
		response, err = c.exchange(ctx, sent.Signed, keep)
		return err
	})
	response.Observation = &seen
	return response, err
}

func (c *client) exchange(ctx context.Context, signed *security.SignedRequest, keep int) (Response, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	answer, err := signed.Send(ctx, c.transport)
	if err != nil {
		return Response{}, explain(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, int64(keep)+1))
	if err != nil {
		return Response{}, fmt.Errorf("the server answered %d, but then: %w", answer.StatusCode, explain(err))
	}
	response := Response{
		Status: answer.StatusCode, Header: answer.Header,
		Body: string(body[:min(len(body), keep)]), Truncated: len(body) > keep,
	}
	if kind, _, _ := mime.ParseMediaType(answer.Header.Get("Content-Type")); kind == httpjson.ProblemType {
		var problem security.Refusal
		_ = json.Unmarshal(body, &problem) // another server's problem may have neither field
		response.Code, response.Detail = string(problem.Code), problem.Detail
	}
	return response, nil
}

// explain says what to do about the usual failures of a connection. The text of
// any other may repeat the request or the answer, and is masked.
func explain(err error) error {
	if errors.Is(err, drill.ErrUnfinished) { // where "nothing was sent" would be untrue
		return mask.Error(err)
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return fmt.Errorf("nothing was sent, since the server cannot be reached; is it running? (%w)", failed)
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return view.Remedy{
			Goal: "trust its issuer", Flag: "name the issuer's certificate with --cacert",
			Control: "choose the issuer's file as Certificates, under More settings,",
		}.For(fmt.Errorf("nothing was sent: %w", untrusted.Err))
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the server gave no full answer in %.0f s", answerTimeout.Seconds())
	}
	return mask.Error(err)
}
