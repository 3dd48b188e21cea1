package manual

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/stdlib"
	"hzsh/worldgen/resource"
)

// Find returns the topics whose full name is name, or else those that have it
// as their short name, and all the names that would have found something.
// A type's id finds its constructor: minecraft:not finds not_.
func Find(topics []bind.Topic, name string) (found []bind.Topic, known []string) {
	name = resource.Short(name)
	var short []bind.Topic
	for _, topic := range Flatten(topics) {
		alias := topic.ShortName()
		if isStandard(topic) {
			alias = pageName(topic)
		}
		known = append(known, topic.Name, alias)
		if topic.Name == name {
			found = append(found, topic)
		} else if alias == name || alias == name+"_" {
			short = append(short, topic)
		}
	}
	if len(found) == 0 {
		found = short
	}
	return found, known
}

// Flatten lists each topic, followed by its members at every depth.
func Flatten(topics []bind.Topic) []bind.Topic {
	var all []bind.Topic
	for _, topic := range topics {
		all = append(append(all, topic), Flatten(topic.Members)...)
	}
	return all
}

func isStandard(topic bind.Topic) bool {
	return topic.Kind == bind.ModuleTopic && strings.HasPrefix(topic.Name, stdlib.Prefix)
}

func pageName(topic bind.Topic) string {
	return strings.TrimSuffix(strings.TrimPrefix(topic.Name, stdlib.Prefix), ".star")
}

type section struct {
	title  string
	topics []bind.Topic
}

// sections groups the top-level topics, leaving out a group with none.
func sections(topics []bind.Topic) []section {
	groups := []section{{title: "Modules"}, {title: "Functions and variables"}, {title: "Types"}, {title: "Standard library"}}
	for _, topic := range topics {
		group := &groups[1]
		switch {
		case isStandard(topic):
			group = &groups[3]
		case topic.Kind == bind.ModuleTopic:
			group = &groups[0]
		case topic.Kind == bind.ClassTopic:
			group = &groups[2]
		}
		group.topics = append(group.topics, topic)
	}
	return slices.DeleteFunc(groups, func(s section) bool { return len(s.topics) == 0 })
}

// ScriptTopic describes a Starlark module: its public functions, by their
// docstrings, and its public variables, by the comment lines above them.
func ScriptTopic(file *syntax.File, source string) bind.Topic {
	lines := strings.Split(source, "\n")
	module := bind.Topic{Kind: bind.ModuleTopic, Name: file.Path, Doc: Docstring(file.Stmts)}
	for _, stmt := range file.Stmts {
		var member bind.Topic
		switch stmt := stmt.(type) {
		case *syntax.DefStmt:
			member = bind.Topic{Kind: bind.FuncTopic, Name: stmt.Name.Name, Doc: Docstring(stmt.Body), Params: params(stmt, lines)}
		case *syntax.AssignStmt:
			if id, ok := stmt.LHS.(*syntax.Ident); ok && stmt.Op == syntax.EQ {
				member = bind.Topic{Kind: bind.ValueTopic, Name: id.Name, Doc: closingComment(lines[:id.NamePos.Line-1])}
			}
		}
		if member.Name != "" && member.Name[0] != '_' {
			member.Doc += fmt.Sprintf("\n\n\tload(%q, %q)", file.Path, member.Name)
			member.Name = pageName(module) + "." + member.Name
			module.Members = append(module.Members, member)
		}
	}
	bind.SortTopics(module.Members)
	return module
}

// Docstring returns the string that starts a file or a function, or "".
func Docstring(body []syntax.Stmt) string {
	if len(body) > 0 {
		if stmt, ok := body[0].(*syntax.ExprStmt); ok {
			if literal, ok := stmt.X.(*syntax.Literal); ok && literal.Token == syntax.STRING {
				return bind.Dedent(literal.Value.(string))
			}
		}
	}
	return ""
}

func closingComment(lines []string) string {
	var comment string
	for _, line := range slices.Backward(lines) {
		text, ok := strings.CutPrefix(line, "# ")
		if !ok {
			break
		}
		comment = text + " " + comment
	}
	return strings.TrimSpace(comment)
}

func params(def *syntax.DefStmt, lines []string) []bind.Param {
	var list []bind.Param
	kind := bind.Positional
	for _, param := range def.Params {
		switch param := param.(type) {
		case *syntax.Ident:
			list = append(list, bind.Param{Name: param.Name, Kind: kind})
		case *syntax.BinaryExpr:
			list = append(list, bind.Param{Name: param.X.(*syntax.Ident).Name, Kind: kind, Default: sourceOf(param.Y, lines)})
		case *syntax.UnaryExpr:
			kind = bind.KeywordOnly
			if id, named := param.X.(*syntax.Ident); named && param.Op == syntax.STAR {
				list = append(list, bind.Rest(id.Name, ""))
			} else if named {
				list = append(list, bind.RestKeywords(id.Name, ""))
			}
		}
	}
	return list
}

// sourceOf returns the text of an expression that is on one line, and dots for a longer one.
func sourceOf(expr syntax.Expr, lines []string) string {
	start, end := expr.Span()
	if start.Line != end.Line {
		return "..."
	}
	return string([]rune(lines[start.Line-1])[start.Col-1 : end.Col-1])
}
