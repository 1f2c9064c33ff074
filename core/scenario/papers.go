package scenario

import (
	"slices"

	"github.com/trustbench/trustbench/core/command"
)

// Paper is the publication that a lab is built from.
type Paper struct {
	Short string // its authors and year
	Full  string
}

// PaperOf returns the paper of a lab, given the first word of its commands.
func PaperOf(lab string) Paper {
	return map[string]Paper{
		"net": {"Monakhov et al., 2016", "Monakhov, Telnyy and Monakhov, " +
			"“Consensus-based algorithm for central node election in peering communication networks”, 2016"},
		"dna": {"Chao, Li and Ji, 2020", "Chao, Li and Ji, " +
			"“An analysis of data object traceability guarantee method in big data environment”, 2020"},
		"http": {"Yanovsky, 2025", "Yanovsky, on protecting HTTP requests against replay attacks, 2025"},
		"queue": {"Zhao, Liu, Qiang and Lu", "Zhao, Liu, Qiang and Lu, " +
			"“Classification algorithm of database request based on session and content level in cloud computing”"},
	}[lab]
}

// Papers returns the papers of the labs that the steps use, in the order of their use.
func (s *Scenario) Papers() (papers []Paper) {
	for _, step := range s.Steps {
		a, err := ParseLine(step.Run)
		if err != nil {
			continue // the step runs nothing
		}
		if paper := PaperOf(command.LineOf(a).Lab()); !slices.Contains(papers, paper) {
			papers = append(papers, paper)
		}
	}
	return papers
}
