//go:build unix

package main

import (
	"fmt"
	"html"
	"slices"
	"strings"
)

// drawChart shows the workloads that have peers, without their variants. Each has its own scale, on
// which its slowest program fills the width.
func drawChart(outcomes []outcome) []byte {
	const width, labelWidth, barWidth, row = 720, 220, 420, 18
	var body []byte
	y := 0
	for _, o := range outcomes {
		shown := append(o.results[:1:1], slices.DeleteFunc(slices.Clone(o.results), func(r result) bool { return !r.peer })...)
		if len(shown) == 1 || strings.HasPrefix(o.workload, variantLabel) {
			continue
		}
		y += row + 12
		body = fmt.Appendf(body, `<text x="10" y="%d" font-weight="bold">%s</text>`+"\n", y-4, html.EscapeString(o.workload))
		slowest := 0.0
		for _, r := range shown {
			slowest = max(slowest, r.seconds)
		}
		for _, r := range shown {
			length, colour := barWidth*r.seconds/slowest, "#1a7f5a"
			if r.peer {
				colour = "#a0a8b0"
			}
			body = fmt.Appendf(body, `<text x="20" y="%[1]d">%[2]s</text><rect x="%[3]d" y="%[4]d" width="%.1[5]f" height="13" fill="%[6]s"/>`+
				`<text x="%.1[7]f" y="%[1]d">%.3[8]g s</text>`+"\n",
				y+13, html.EscapeString(r.name), labelWidth, y+2, length, colour, labelWidth+length+6, r.seconds)
			y += row
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
<title>Wall time of showdown and its peers; shorter is better</title>
<rect width="100%%" height="100%%" fill="white"/>
%s</svg>
`, width, y+12, body)
}
