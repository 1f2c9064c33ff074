package demo

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/security/webhook"
)

// Scheme names a way to protect requests against replay: one of [Schemes], or the
// path of a webhook scheme's file. Wherever one is taken, the empty scheme stands
// for [Standard]. [Scheme.Load] gives what it names.
type Scheme string

// The schemes that are not webhooks. Only Standard is safe: the others show what it prevents.
const (
	Standard Scheme = "standard" // package security
	Paper    Scheme = "paper"    // package paper, under [Scheme.Seed]
	Off      Scheme = "off"      // nothing is signed or checked
)

// Schemes lists the built-in schemes, from no protection to the standard's.
func Schemes() []Scheme {
	schemes := []Scheme{Off, Paper}
	for _, name := range webhook.Names() {
		schemes = append(schemes, Scheme(name))
	}
	return append(schemes, Standard)
}

// Compared is [Schemes] without Svix's, which is Standard Webhooks under other headers and fares the same.
func Compared() []Scheme {
	return slices.DeleteFunc(Schemes(), func(s Scheme) bool { return s == "svix" })
}

// IsFile reports whether the scheme is the user's own.
func (s Scheme) IsFile() bool { return strings.EqualFold(filepath.Ext(string(s)), ".toml") }

// Short returns the scheme without the folder of its file, for a result.
func (s Scheme) Short() Scheme {
	if s.IsFile() {
		return Scheme(filepath.Base(string(s)))
	}
	return s
}

// Label names the scheme in a menu, or at the head of a column.
func (s Scheme) Label() string {
	switch hook, builtin := webhook.Builtin(string(s)); {
	case builtin:
		return hook.Name()
	case s.IsFile():
		return string(s.Short())
	case s == Paper:
		return "Paper's"
	case s == Off:
		return "Off"
	}
	return "Standard"
}

// Title names the scheme within a sentence.
func (s Scheme) Title() string {
	switch {
	case slices.Contains(webhook.Names(), string(s)):
		return "the " + s.Label() + " scheme"
	case s.IsFile():
		return "the scheme in " + string(s.Short())
	case s == Paper:
		return "the paper's scheme"
	case s == Off:
		return "no protection"
	}
	return "the standard scheme"
}

// Load returns what the scheme names. Only a file needs sys.
func (s Scheme) Load(sys files.System) (Protocol, error) {
	if !s.IsFile() {
		if s = cmp.Or(s, Standard); !slices.Contains(Schemes(), s) {
			return Protocol{}, s.unknown()
		}
		hook, _ := webhook.Builtin(string(s))
		return Protocol{Name: s, Webhook: hook}, nil
	}
	file, err := files.Open(sys, string(s))
	if err != nil {
		return Protocol{}, err
	}
	defer file.Close()
	hook, err := webhook.Read(file)
	if err != nil {
		return Protocol{}, fmt.Errorf("%s: %w", s, err)
	}
	return Protocol{Name: s, Webhook: hook}, nil
}

func (s Scheme) unknown() error {
	return fmt.Errorf("there is no scheme %.40q; choose %s, %s, %s, %s, or a file whose name ends in .toml",
		s, Standard, strings.Join(webhook.Names(), ", "), Paper, Off)
}
