// Package learn runs the course of hzsh learn: it reads the lessons, presents
// them, checks answers and remembers which were right.
//
// A lesson is a Starlark file named NN_name.star. Its docstring is its title.
// Each comment at the margin starts a page: the comment is prose, in which
// `backquotes` mark code, and the statements below it are run as if typed. The
// last comment is the task, and the code below that, which is never shown, defines
//
//	WANT           the names of the types that an answer may have
//	HINTS          a list of strings, from gentle to plain
//	SOLUTION       code that sets answer to a right one
//	MORAL          what to say after a right answer
//	check(answer)  which returns what is wrong with an answer, or None
package learn

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"hzsh/lang/internal/manual"
	"hzsh/lang/interp"
)

// A Course is lessons in order.
type Course []*Lesson

// A Lesson is some pages and an exercise.
type Lesson struct {
	Number      int
	Name, Title string
	Pages       []Page
	Task        string
	exercise    interp.Script
}

// A Page is prose, and the statements that show what it says.
type Page struct {
	Prose      string
	Statements []string
}

// Read returns the course of the files lessons/*.star.
func Read(files fs.FS) (Course, error) {
	paths, err := fs.Glob(files, "lessons/*.star")
	if err != nil {
		return nil, err
	}
	var course Course
	for i, file := range paths {
		source, err := fs.ReadFile(files, file)
		if err != nil {
			return nil, err
		}
		// A checkout on Windows may have changed the line endings.
		lesson, err := parseLesson(file, strings.ReplaceAll(string(source), "\r\n", "\n"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		lesson.Number = i + 1
		course = append(course, lesson)
	}
	return course, nil
}

// Find returns a lesson by its number or its name.
func (c Course) Find(text string) (*Lesson, error) {
	number, _ := strconv.Atoi(text)
	var names []string
	for _, lesson := range c {
		if lesson.Number == number || lesson.Name == text {
			return lesson, nil
		}
		names = append(names, lesson.Name)
	}
	return nil, fmt.Errorf("got the lesson %q, want 1 to %d, or one of %s", text, len(c), strings.Join(names, ", "))
}

func parseLesson(file, source string) (*Lesson, error) {
	tree, err := interp.Parse(file, source)
	if err != nil {
		return nil, err
	}
	_, name, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".star"), "_")
	lesson := &Lesson{Name: name, Title: manual.Docstring(tree.Stmts)}
	if lesson.Title == "" {
		return nil, errors.New("got no docstring, want the lesson's title")
	}
	lines := strings.Split(source, "\n")
	var read, exerciseStart int
	for i, statement := range tree.Stmts {
		start, end := statement.Span()
		first := int(start.Line) - 1
		if prose := proseOf(lines[read:first]); prose != "" {
			lesson.Pages, exerciseStart = append(lesson.Pages, Page{Prose: prose}), first
		}
		read = int(end.Line)
		if i > 0 && len(lesson.Pages) > 0 {
			last := &lesson.Pages[len(lesson.Pages)-1]
			last.Statements = append(last.Statements, strings.Join(lines[first:read], "\n"))
		}
	}
	last := len(lesson.Pages) - 1
	if last < 1 {
		return nil, errors.New("got fewer than two comments, want pages and then a task")
	}
	lesson.Task, lesson.Pages = lesson.Pages[last].Prose, lesson.Pages[:last]
	// The blank lines keep the line numbers of errors true.
	lesson.exercise = interp.Script{Name: file, Source: strings.Repeat("\n", exerciseStart) + strings.Join(lines[exerciseStart:], "\n")}
	return lesson, nil
}

// proseOf returns the text of the comments between two statements.
func proseOf(lines []string) string {
	lines = slices.Clone(lines)
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimPrefix(line, "#"), " ")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
