package form

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/view"
)

// A Kind is how a type of value is typed and shown. An error of Parse stands under
// the field, so it says what to give, and need not name the field.
type Kind[T any] struct {
	Parse   func(text string) (T, error)
	Format  func(T) string
	Example string // stands in an empty field
}

// Like returns the kind with an example.
func (k Kind[T]) Like(example string) Kind[T] {
	k.Example = example
	return k
}

var errEmpty = errors.New("it must be filled in")

// Text is any text, an empty one too.
func Text() Kind[string] { return Checked(func(string) error { return nil }) }

// Required is any text but a blank one.
func Required() Kind[string] {
	return Checked(func(text string) error {
		if strings.TrimSpace(text) == "" {
			return errEmpty
		}
		return nil
	})
}

// Checked is a text that passes a check.
func Checked(check func(text string) error) Kind[string] {
	return Kind[string]{
		Parse:  func(text string) (string, error) { return text, check(text) },
		Format: func(text string) string { return text },
	}
}

// Optional lets a field be blank, which stands for the zero value.
func Optional[T comparable](k Kind[T]) Kind[T] {
	var zero T
	return Kind[T]{
		Example: k.Example,
		Parse: func(text string) (T, error) {
			if strings.TrimSpace(text) == "" {
				return zero, nil
			}
			return k.Parse(text)
		},
		Format: func(value T) string {
			if value == zero {
				return ""
			}
			return k.Format(value)
		},
	}
}

var grouped = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)

// Whole is a whole number within bounds, which are from 0 up. Its thousands may be marked.
func Whole[T ~int | ~int32 | ~int64 | ~uint64](least, most T) Kind[T] {
	fault := fmt.Errorf("give a whole number from %s to %s", view.Figure(least), view.Figure(most))
	if most >= math.MaxInt32 {
		fault = fmt.Errorf("give a whole number from %s up", view.Figure(least))
	}
	return Kind[T]{
		Format: func(n T) string { return strconv.FormatUint(uint64(n), 10) },
		Parse: func(text string) (T, error) {
			if text = strings.TrimSpace(text); grouped.MatchString(text) {
				text = strings.ReplaceAll(text, ",", "")
			}
			n, err := strconv.ParseUint(text, 10, 64)
			if err != nil || n < uint64(least) || n > uint64(most) {
				return 0, fault
			}
			return T(n), nil
		},
	}
}

// Number is a number within bounds, with a decimal point or comma.
func Number(least, most float64) Kind[float64] {
	within := func(v float64) bool { return least <= v && v <= most }
	return decimal(within, fmt.Sprintf("give a number from %g to %g", least, most))
}

// Positive is any number above 0.
func Positive() Kind[float64] {
	return decimal(func(v float64) bool { return v > 0 && !math.IsInf(v, 0) }, "give a number above 0")
}

func decimal(allows func(float64) bool, fault string) Kind[float64] {
	return Kind[float64]{
		Format: func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) },
		Parse: func(text string) (float64, error) {
			if text = strings.TrimSpace(text); grouped.MatchString(text) {
				return 0, fmt.Errorf("%s can be read in two ways: leave the comma out, or make it a point", text)
			}
			v, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
			if err != nil || !allows(v) {
				return 0, errors.New(fault)
			}
			return v, nil
		},
	}
}

// Span is a length of time with its unit, no shorter than least. It is shown as [view.Span] does,
// but with short units, since a field is narrow.
func Span(least time.Duration) Kind[time.Duration] {
	short := strings.NewReplacer(",", "", "minutes", "min", "minute", "min", "hours", "h", "hour", "h")
	units := strings.NewReplacer(" ", "", ",", ".", "min", "m")
	return Kind[time.Duration]{
		Format: func(span time.Duration) string { return short.Replace(view.Span(span)) },
		Parse: func(text string) (time.Duration, error) {
			span, err := time.ParseDuration(units.Replace(text))
			switch {
			case err != nil:
				return 0, errors.New("give a time with its unit, such as 10 ms or 2 min")
			case span < least:
				return 0, fmt.Errorf("give at least %s", view.Span(least))
			}
			return span, nil
		},
	}
}
