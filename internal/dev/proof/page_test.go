package proof

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/judge"
)

func TestPages(t *testing.T) {
	for page, want := range map[string]string{"docs/checks.md": checksPage(analyzer.All()), "docs/rules.md": rulesPage()} {
		if *update {
			testmodule.Module(projectRoot).Write(t, map[string]string{page: want})
		}
		if strings.ReplaceAll(testmodule.Module(projectRoot).Read(t, page), "\r\n", "\n") != want {
			t.Errorf("%s is stale; run: %s", page, pageCommand)
		}
	}
}

const pageCommand = "go test ./internal/dev/proof -run Pages -update"

func checksPage(checks []*analysis.Analyzer) string {
	var index, pages strings.Builder
	for _, check := range checks {
		summary, body, _ := strings.Cut(check.Doc, "\n")
		fmt.Fprintf(&index, "| [`%[1]s`](#%[1]s) | %[2]s |\n", check.Name, strings.ReplaceAll(markdownText(summary), "|", `\|`))
		fmt.Fprintf(&pages, "\n## %s\n\n%s\n", check.Name, markdown(body))
	}
	return "<!-- Generated from each analyzer's Doc. To refresh it: " + pageCommand + " -->\n\n# Checks\n\n" +
		"A witness is an input and what the receiver makes of it. The project's tests run each example and its witness.\n\n" +
		"| Check | Summary |\n|---|---|\n" + index.String() + pages.String()
}

func rulesPage() string {
	var page strings.Builder
	page.WriteString("<!-- Generated from each rule's Doc. To refresh it: " + pageCommand + " -->\n\n# Rules\n\n" +
		"`urlenclint why FILE:LINE` names the rules that spoke on a line. [Design](design.md#evidence) says how their claims are\n" +
		"weighed, and [Accuracy](accuracy.md#by-rule) what each is worth. Those marked * speak only under `-strict`.\n")
	name := func(name string, strict bool) string {
		if strict {
			return "`" + name + "` *"
		}
		return "`" + name + "`"
	}
	rules := evidence.Rules()
	slices.SortStableFunc(rules, func(a, b *evidence.Rule) int { return cmp.Compare(b.Rank, a.Rank) })
	for question := range evidence.QuestionCount {
		fmt.Fprintf(&page, "\n## %s\n\n| Rule | Rank | Claim |\n|---|---|---|\n", questionHeadings[question])
		for _, rule := range rules {
			if rule.Question == question {
				fmt.Fprintf(&page, "| %s | %s | %s |\n", name(rule.Name, rule.Strict), rule.Rank, markdownText(rule.Doc))
			}
		}
	}
	page.WriteString("\n## Patterns: misuses that are known by their shape\n\n| Pattern | Finds |\n|---|---|\n")
	for _, pattern := range judge.Patterns() {
		fmt.Fprintf(&page, "| %s | %s |\n", name(pattern.Name, pattern.Strict), markdownText(pattern.Doc))
	}
	return page.String()
}

var questionHeadings = [evidence.QuestionCount]string{
	evidence.AskContent: "Content: which bytes can it hold?",
	evidence.AskState:   "State: is it encoded?",
	evidence.AskReader:  "Reader: is it read as URL text at all?",
	evidence.AskExtent:  "Extent: which of its delimiters are meant as such?",
	evidence.AskQuirks:  "Quirks: does its reader depart from the standards?",
}

var (
	codeOrText = regexp.MustCompile(`(?m)^\t.*\n(?:\n*\t.*\n)*|^[^\t\n].*\n(?:[^\t\n].*\n)*`)
	leadingTab = regexp.MustCompile(`(?m)^\t`)
	markupSign = regexp.MustCompile("`[^`]*`|[\\\\*_<\\[]")
)

// markdown converts a Doc, which is plain text with tab-indented code.
func markdown(doc string) string {
	blocks := codeOrText.FindAllString(doc+"\n", -1)
	for i, block := range blocks {
		if strings.HasPrefix(block, "\t") {
			blocks[i] = "```go\n" + leadingTab.ReplaceAllString(block, "") + "```"
		} else {
			blocks[i] = markdownText(strings.TrimSuffix(block, "\n"))
		}
	}
	return strings.Join(blocks, "\n\n")
}

// markdownText keeps text such as filename*= from being read as markup, and leaves `code` alone.
func markdownText(text string) string {
	return markupSign.ReplaceAllStringFunc(text, func(sign string) string {
		if strings.HasPrefix(sign, "`") {
			return sign
		}
		return `\` + sign
	})
}

func TestMarkdown(t *testing.T) {
	const (
		doc  = "\nA filename*= or\n`a*b`.\n\nWrong:\n\n\tfunc f() {\n\n\t\tg()\n\t}\n\nThe end."
		want = "A filename\\*= or\n`a*b`.\n\nWrong:\n\n```go\nfunc f() {\n\n\tg()\n}\n```\n\nThe end."
	)
	if got := markdown(doc); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
