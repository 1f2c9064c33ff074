package view

import "testing"

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 数据 \"q\" \\": "plain é 数据 \"q\" \\",
		"a\nb\x1b[2J":         `a\nb\x1b[2J`,
		"caf\xe9":             `caf\xe9`,
		"\u202egpj.exe\u009b": `\u202egpj.exe\u009b`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("Printable(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestPercentNeverRoundsToAllOrNothing(t *testing.T) {
	for share, want := range map[float64]string{
		0: "0%", 0.00001: "<0.1%", 0.256: "25.6%", 0.99999: ">99.9%", 1: "100%",
	} {
		if got := Percent(share); got != want {
			t.Errorf("Percent(%v) = %s, want %s", share, got, want)
		}
	}
}
