package manual

import (
	"fmt"
	"strings"

	"hzsh/lang/internal/bind"
)

const generated = "<!-- Generated from the declarations in lang/builtins and stdlib. Do not edit. -->\n\n"

// Pages returns the reference pages by file name: an index, a page for each
// module and type, and one for the other globals.
func Pages(topics []bind.Topic) map[string]string {
	pages := map[string]string{}
	add := func(file, text string) {
		if pages[file] == "" {
			pages[file] = generated
		}
		pages[file] += text
	}
	add("README.md", "# Reference\n\n`help(NAME)` and `hzsh doc NAME` show the same text. The commands are in [commands.md](commands.md).\n")
	add("README.md", "[evidence.md](evidence.md) says how well each of the game's types is known to match the game.\n")
	add("globals.md", "# Functions and variables\n")
	for _, section := range sections(topics) {
		add("README.md", "\n## "+section.title+"\n\n| Name | Summary |\n|---|---|\n")
		for _, topic := range section.topics {
			file, level := pageFile(topic), 1
			link := file
			if file == "" {
				file, link, level = "globals.md", "globals.md#"+topic.Name, 2
			}
			add("README.md", fmt.Sprintf("| [`%s`](%s) | %s |\n", topic.Name, link, cell(topic.Summary())))
			add(file, markdown(topic, level))
		}
	}
	return pages
}

// pageFile returns the name of a topic's own page, if it has one.
func pageFile(topic bind.Topic) string {
	switch {
	case isStandard(topic):
		return "std-" + pageName(topic) + ".md"
	case topic.Kind == bind.ModuleTopic:
		return topic.Name + ".md"
	case topic.Kind == bind.ClassTopic:
		return "type-" + topic.Name + ".md"
	}
	return ""
}

func markdown(topic bind.Topic, level int) string {
	var out strings.Builder
	if level > 1 {
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "%s %s\n", strings.Repeat("#", level), topic.Name)
	if topic.Kind == bind.FuncTopic {
		fmt.Fprintf(&out, "\n```python\n%s\n```\n", title(topic))
	}
	for paragraph := range strings.SplitSeq(topic.Doc, "\n\n") {
		if code, ok := example(paragraph); ok {
			paragraph = "```python\n" + code + "\n```"
		}
		if paragraph != "" {
			out.WriteString("\n" + paragraph + "\n")
		}
	}
	if rows := parameters(topic); len(rows) > 0 {
		out.WriteString("\n| Parameter | Meaning |\n|---|---|\n")
		for _, r := range rows {
			fmt.Fprintf(&out, "| `%s` | %s |\n", r.name, cell(r.text))
		}
	}
	for _, member := range topic.Members {
		out.WriteString(markdown(member, level+1))
	}
	return out.String()
}

func cell(text string) string { return strings.NewReplacer("|", `\|`, "\n", " ").Replace(text) }
