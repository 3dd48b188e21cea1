package learn

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"hzsh/lang/builtins"
	"hzsh/lang/internal/manual"
	"hzsh/lang/interp"
)

// parseLesson cuts a file into its title, pages and exercise. It runs nothing.
func parseLesson(file interp.Script) (*Lesson, error) {
	// Starlark also ends a line at a lone CR, and our lines must be the same as its.
	file.Source = strings.ReplaceAll(file.Source, "\r", "\n")
	tree, err := interp.Parse(file.Name, file.Source)
	if err != nil {
		// A session words the fault as it would in any script.
		return nil, builtins.NewSession(builtins.Config{}).Mistakes(file)[0]
	}
	lines := strings.Split(strings.TrimRight(file.Source, "\n"), "\n")
	l := &Lesson{File: file.Name, Title: manual.Docstring(tree.Stmts), lines: lines}
	if l.Title == "" {
		return nil, l.faultAt(1, `got no docstring, want the lesson's title first, as in """Ores"""`)
	}
	titleLine, titleEnd := linesOf(tree.Stmts[0])
	if strings.Contains(l.Title, "\n") {
		return nil, l.faultAt(titleLine, "got a docstring of several lines, want only the title; prose goes in comments")
	}
	l.cutPages(tree.Stmts[1:], titleEnd)
	l.defined = partsIn(tree.Stmts)
	return l, l.cutExercise()
}

func linesOf(statement syntax.Stmt) (first, last int) {
	start, end := statement.Span()
	return int(start.Line), int(end.Line)
}

// cutPages starts a page at each comment between the statements. Read is the number of lines above them.
func (l *Lesson) cutPages(statements []syntax.Stmt, read int) {
	for len(statements) > 0 {
		first, last := linesOf(statements[0])
		statements = statements[1:]
		// Statements that semicolons join share a line, and so are one input.
		for len(statements) > 0 && int(syntax.Start(statements[0]).Line) == last {
			_, last = linesOf(statements[0])
			statements = statements[1:]
		}
		if prose := proseOf(l.lines[min(read, first-1) : first-1]); prose != "" {
			l.Pages = append(l.Pages, Page{Prose: prose})
		}
		statement := Statement{Line: first, Source: strings.Join(l.lines[first-1:last], "\n")}
		if len(l.Pages) == 0 {
			l.setup = append(l.setup, statement)
		} else {
			page := &l.Pages[len(l.Pages)-1]
			page.Statements = append(page.Statements, statement)
		}
		read = last
	}
}

// proseOf returns the text of the comments at the margin, with one empty line between paragraphs.
func proseOf(lines []string) string {
	var text []string
	for _, line := range lines {
		comment, isComment := strings.CutPrefix(line, "#")
		if !isComment {
			comment = ""
		}
		text = append(text, strings.TrimRight(strings.TrimPrefix(comment, " "), " \t"))
	}
	text = slices.CompactFunc(text, func(a, b string) bool { return a == "" && b == "" })
	return strings.Trim(strings.Join(text, "\n"), "\n")
}

// partsIn returns the line on which each part of the exercise is last defined.
func partsIn(statements []syntax.Stmt) map[string]int {
	defined := map[string]int{}
	for _, statement := range statements {
		if name := nameSetBy(statement); slices.Contains(parts, name) {
			defined[name], _ = linesOf(statement)
		}
	}
	return defined
}

// nameSetBy returns the one name that a def or an assignment binds, or "".
func nameSetBy(statement syntax.Stmt) string {
	switch statement := statement.(type) {
	case *syntax.DefStmt:
		return statement.Name.Name
	case *syntax.AssignStmt:
		if name, ok := statement.LHS.(*syntax.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// cutExercise makes the task of the first page that defines a part of the exercise. All below its prose is
// hidden, so a comment among the parts cannot give the solution away.
func (l *Lesson) cutExercise() error {
	firstPart := len(l.lines)
	for _, line := range l.defined {
		firstPart = min(firstPart, line)
	}
	for _, part := range parts {
		if l.defined[part] == 0 {
			return l.faultAt(firstPart, "got no %s, want all of %s below the task", part, strings.Join(parts, ", "))
		}
	}
	task := 0
	for i, page := range l.Pages {
		if page.Statements[0].Line <= firstPart {
			task = i
		}
	}
	if task == 0 {
		return l.faultAt(firstPart, "got fewer than two comments above the exercise, want at least one page with code, and then the task")
	}
	start := l.Pages[task].Statements[0].Line
	l.exercise = Statement{Line: start, Source: strings.Join(l.lines[start-1:], "\n")}
	l.Task = l.Pages[task].Prose
	l.Pages = l.Pages[:task]
	return nil
}
