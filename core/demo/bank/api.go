package bank

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/trustbench/trustbench/internal/httpjson"
)

// ExampleTransfer is a body for POST /transfer that the opening balances allow.
const ExampleTransfer = `{"from": "checking", "to": "savings", "amount": 10}`

var errBadBody = errors.New("the body must be one JSON object like " + ExampleTransfer)

// ServeHTTP answers GET /accounts, POST /transfer, GET /statement and GET /ping.
//
// Paths are compared as they are, where a ServeMux would redirect to a cleaned
// path that the client never signed.
func (b *Bank) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	method, answer := http.MethodGet, http.HandlerFunc(nil)
	switch r.URL.Path {
	case "/accounts":
		answer = b.serveAccounts
	case "/transfer":
		method, answer = http.MethodPost, b.serveTransfer
	case "/statement":
		answer = b.serveStatement
	case "/ping":
		answer = servePing
	default:
		httpjson.Problem(w, http.StatusNotFound, "not-found", "the bank has /accounts, /transfer, /statement and /ping")
		return
	}
	if r.Method != method && (r.Method != http.MethodHead || method != http.MethodGet) {
		w.Header().Set("Allow", method)
		httpjson.Problem(w, http.StatusMethodNotAllowed, "wrong-method", r.URL.Path+" takes "+method)
		return
	}
	answer(w, r)
}

func servePing(w http.ResponseWriter, _ *http.Request) {
	reply(w, struct{}{}, nil)
}

func (b *Bank) serveAccounts(w http.ResponseWriter, _ *http.Request) {
	balances, err := b.Balances()
	reply(w, balances, err)
}

func (b *Bank) serveStatement(w http.ResponseWriter, _ *http.Request) {
	entries, err := b.Statement()
	reply(w, struct {
		Transfers []Entry `json:"transfers"`
	}{entries}, err)
}

func (b *Bank) serveTransfer(w http.ResponseWriter, r *http.Request) {
	transfer, err := readTransfer(r.Body)
	if err != nil {
		reply(w, transfer, err)
		return
	}
	entry, err := b.transferFor(r.Context(), transfer)
	reply(w, entry, err)
}

// AmountOf returns what a request asks a bank to move, or 0 if the bank would not take it for a transfer.
func AmountOf(method, path string, body []byte) int64 {
	if method != http.MethodPost || path != "/transfer" {
		return 0
	}
	transfer, _ := readTransfer(bytes.NewReader(body)) // which is empty if it cannot be read
	return transfer.Amount
}

// readTransfer is strict, because a misspelt field must not move the wrong amount.
func readTransfer(body io.Reader) (Transfer, error) {
	decoder := json.NewDecoder(body)
	decoder.DisallowUnknownFields()
	var order struct {
		Transfer
		ID json.RawMessage `json:"id"` // which a webhook's body may carry for the guard
	}
	var mistyped *json.UnmarshalTypeError
	switch err := decoder.Decode(&order); {
	case errors.As(err, &mistyped) && strings.HasSuffix(mistyped.Field, "amount"):
		return Transfer{}, ErrBadAmount
	case errors.Is(err, io.EOF):
		return Transfer{}, fmt.Errorf("%w, but it is empty", errBadBody)
	case err != nil:
		return Transfer{}, fmt.Errorf("%w (%.80s)", errBadBody, err.Error())
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Transfer{}, fmt.Errorf("%w, but more follows it", errBadBody)
	}
	return order.Transfer, nil
}

// reply writes value as JSON, or the problem that err stands for.
func reply[Value any](w http.ResponseWriter, value Value, err error) {
	switch {
	case err == nil:
		httpjson.Write(w, http.StatusOK, value)
	case errors.Is(err, errBadBody):
		httpjson.Problem(w, http.StatusBadRequest, "bad-transfer", err.Error())
	case errors.Is(err, ErrBadAmount):
		httpjson.Problem(w, http.StatusBadRequest, "bad-amount", err.Error())
	case errors.Is(err, ErrUnknownAccount), errors.Is(err, ErrSameAccount):
		httpjson.Problem(w, http.StatusBadRequest, "bad-account", err.Error())
	case errors.Is(err, ErrInsufficientFunds):
		httpjson.Problem(w, http.StatusUnprocessableEntity, "insufficient-funds", err.Error())
	default:
		httpjson.Problem(w, http.StatusInternalServerError, "bank-failed", "the bank cannot use its scratch file")
	}
}
