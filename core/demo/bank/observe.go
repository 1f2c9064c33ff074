package bank

import "context"

type observerKey struct{}

// WithObserver returns a context for a request. If the request makes a transfer,
// observe is told the balances just before and just after it.
func WithObserver(ctx context.Context, observe func(before, after Balances)) context.Context {
	return context.WithValue(ctx, observerKey{}, observe)
}

// transferFor is [Bank.Transfer] for a request that may have an observer.
func (b *Bank) transferFor(ctx context.Context, t Transfer) (Entry, error) {
	entry, err := b.Transfer(t)
	if observe, ok := ctx.Value(observerKey{}).(func(before, after Balances)); ok && err == nil {
		before, _ := entry.Balances.after(Transfer{From: t.To, To: t.From, Amount: t.Amount}) // the money is there
		observe(before, entry.Balances)
	}
	return entry, err
}
