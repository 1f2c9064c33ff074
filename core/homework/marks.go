package homework

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
)

// Marks is a folder of hand-ins, marked.
type Marks struct {
	Students   []Student  `json:"students"` // in the order of their files
	Questions  []Question `json:"questions"`
	PassedOver []Passed   `json:"passed_over"`
	// Faults are those of the lesson: a question whose step fails, or a task that is solved
	// from the start, or not by its own solution within the limits.
	Faults []string `json:"lesson_faults"`
}

// Student is one hand-in's marks.
type Student struct {
	Name  string `json:"name"` // that of the file, if the hand-in gives none
	File  string `json:"file"`
	Score int    `json:"score"`
	OutOf int    `json:"out_of"`
	Steps []Mark `json:"steps"` // one for each question and each task of the lesson
	// Problem is why the score needs the teacher's eye: all or part of the hand-in could not be
	// marked, it changes what a task locks, or it is not clear whose it is.
	Problem string `json:"problem,omitempty"`
}

// Kind is what a point is given for.
type Kind string

// The kinds of [Mark].
const (
	ForQuestion Kind = "question"
	ForTask     Kind = "task"
)

// Mark is a question's or a task's point, won or not.
type Mark struct {
	Step   int    `json:"step"`
	Kind   Kind   `json:"kind"`
	Points int    `json:"points"`
	Choice int    `json:"choice,omitempty"`
	Run    string `json:"run,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Question is how a class answered.
type Question struct {
	Step       int      `json:"step"`
	Ask        string   `json:"ask"`
	Answer     int      `json:"answer"`
	Choices    []Choice `json:"choices"`
	Unanswered int      `json:"unanswered"` // the hand-ins that could not be read included
}

// Choice is one answer to a question, and how many chose it.
type Choice struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
}

// Passed is something in the folder that is nobody's hand-in.
type Passed struct {
	File   string `json:"file"`
	Why    string `json:"why"`
	Folder bool   `json:"folder,omitempty"` // so it may hold hand-ins that were not marked
}

// blankMarks returns a mark with no point for each question and task.
func blankMarks(lesson *scenario.Scenario) (marks []Mark) {
	for i, step := range lesson.Steps {
		if step.IsQuestion() {
			marks = append(marks, Mark{Step: i + 1, Kind: ForQuestion})
		}
		if step.Task {
			marks = append(marks, Mark{Step: i + 1, Kind: ForTask})
		}
	}
	return marks
}

func (s *Student) addProblem(problem string) {
	if s.Problem != "" {
		s.Problem += "; "
	}
	s.Problem += problem
}

func countChoices(lesson *scenario.Scenario, students []Student) []Question {
	questions := []Question{}
	for i, mark := range blankMarks(lesson) {
		if mark.Kind != ForQuestion {
			continue
		}
		step := lesson.Steps[mark.Step-1]
		q := Question{Step: mark.Step, Ask: step.Ask, Answer: step.Answer}
		for _, text := range step.Choices {
			q.Choices = append(q.Choices, Choice{Text: text})
		}
		for _, student := range students {
			if choice := student.Steps[i].Choice; choice > 0 {
				q.Choices[choice-1].Count++
			} else {
				q.Unanswered++
			}
		}
		questions = append(questions, q)
	}
	return questions
}

// ProblemsFirst returns the students, with those who need the teacher's eye at the top.
func (m *Marks) ProblemsFirst() []Student {
	return slices.SortedStableFunc(slices.Values(m.Students), func(a, b Student) int {
		return min(len(b.Problem), 1) - min(len(a.Problem), 1)
	})
}

func leadingColumns() []string { return []string{"Name", "File", "Score", "Out of"} }

// Table has a row for each student, and a column for each point.
func (m *Marks) Table() view.Table {
	var columns []view.Column
	for i, name := range leadingColumns() {
		columns = append(columns, view.Column{Name: name, Number: i >= 2})
	}
	for _, mark := range m.Students[0].Steps {
		columns = append(columns, view.Figures(fmt.Sprintf("Step %d %s", mark.Step, mark.Kind)))
	}
	columns = append(columns, view.Words("Problem"))
	return view.NewTable("", columns, m.Students, func(s Student) []view.Cell {
		row := []view.Cell{plain(s.Name), plain(s.File), view.Int(s.Score), view.Int(s.OutOf)}
		for _, mark := range s.Steps {
			row = append(row, view.Int(mark.Points))
		}
		return append(row, plain(s.Problem))
	})
}

// plain keeps a stranger's text on one line.
func plain(text string) view.Cell { return view.Text(view.Printable(text)) }
