package queue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/scheduling"
)

// classes are the rows of a synthetic load, each a name, a level and a rate.
type classes []settings

func newClass(text string) settings {
	const rates = "0 5 10 20 30 40 45 50 60 80 100 120 140 160 200 300 500 1000 2000 5000 10000"
	parts := append(strings.SplitN(text, ":", 3), "", "")
	return newSettings(
		setting{flag: "name", kind: anyText(""), text: parts[0]},
		setting{flag: "level", kind: classPart("a:%s:0", ""), text: parts[1]},
		setting{flag: "rate", kind: classPart("a:0:%s", rates), text: parts[2], tunable: true},
	)
}

func newClasses(texts []string) (all classes) {
	for _, text := range texts {
		all = append(all, newClass(text))
	}
	return all
}

// texts returns each class as NAME:LEVEL:RATE.
func (all classes) texts() (texts []string) {
	for _, c := range all {
		texts = append(texts, c[0].typed()+":"+c[1].typed()+":"+c[2].typed())
	}
	return texts
}

func (all classes) check() {
	taken := map[string]bool{}
	for _, c := range all {
		name := c[0].typed()
		c.check(func(settings) error {
			return cmp.Or(
				scheduling.Require(name != "" && !strings.Contains(name, ":"), "name", "a class needs a name, with no colon"),
				scheduling.Require(!taken[name], "name", "another class has that name"),
			)
		})
		taken[name] = true
	}
}

// read returns the classes, which must be valid, and their arrivals a second.
func (all classes) read() (read []scheduling.Class, rates []float64) {
	for _, text := range all.texts() {
		class, rate, _ := parseClass(text)
		read, rates = append(read, class), append(rates, rate)
	}
	return read, rates
}

// oneMore returns the classes and another, under a name that is free.
func (all classes) oneMore() classes {
	for n := len(all) + 1; ; n++ {
		name := "class" + strconv.Itoa(n)
		if !slices.ContainsFunc(all, func(c settings) bool { return c[0].typed() == name }) {
			return append(all, newClass(name+":0.5:20"))
		}
	}
}
