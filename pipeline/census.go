package pipeline

import (
	"fmt"

	"github.com/showdown/showdown/pipeline/internal/page"
)

// Census sets the categories of some hands beside the categories that fair dealing gives.
type Census struct {
	Summary
	// Counts lists the categories, best first.
	Counts []CategoryCount
	// Sampled means that the expected counts come from a million random deals,
	// because there are too many to count. The test allows for that.
	Sampled bool
	// Showdowns means that some hands are from hand histories. Weak hands fold, so
	// those are no random sample, and the test is not made.
	Showdowns bool
	// Selected means that Where or AtLeast chose hands by their cards, so the test is not made either.
	Selected bool

	// HandsPerBoard estimates how many hands were dealt to the board of a hand, itself included. The
	// test allows for that. It is 1 for independent hands, and 0 if the test is not made.
	HandsPerBoard float64
	// Fault, if not "", says that a card is never dealt, or that pocket pairs are too many or too
	// few. That is less likely than the categories are, and P is then at most its chance.
	Fault string

	// A chi-square test: Pearson's, for independent hands. Categories that expect fewer hands than
	// five deals have are pooled.
	// If that leaves no degree of freedom, or the test is not made, P is 1.
	ChiSquare        float64
	DegreesOfFreedom int
	P                float64
}

// Conclusion words the result of the test, or why there is none, as lines for people.
func (c *Census) Conclusion() string {
	if c.Showdowns {
		return "No chi-square test: a hand history shows only the hands that reached a showdown. Weak hands fold,\n" +
			"so those beat random deals even in an honest game.\n"
	}
	if c.Selected {
		return "No chi-square test: hands that were chosen by their cards are no random sample.\n"
	}
	if c.Fault != "" {
		return fmt.Sprintf("%s, p = %.3g: unlikely for independent random deals.\n", c.Fault, c.P)
	}
	if c.DegreesOfFreedom == 0 {
		return "Too few hands for a chi-square test.\n"
	}
	finding := "consistent with independent random deals"
	if c.P < 0.01 {
		finding = "unlikely for independent random deals"
	}
	text := fmt.Sprintf("Chi-square %.2f, degrees of freedom %d, p = %.3g: %s.\n", c.ChiSquare, c.DegreesOfFreedom, c.P, finding)
	if c.HandsPerBoard > 1 {
		text += fmt.Sprintf("The test allows for hands that share a board: about %.1f to each.\n", c.HandsPerBoard)
	}
	if c.Sampled {
		text += "The expected counts are estimated from a million random deals.\n"
	}
	return text
}

// CategoryCount is one category of a [Census].
type CategoryCount struct {
	Category string
	Observed int64
	Expected float64
}

func (c *Census) page(subject page.Subject) page.Census {
	expected := make(map[string]float64)
	for _, count := range c.Counts {
		expected[count.Category] = count.Expected
	}
	subject.Counts = c.Categories
	return page.Census{Report: page.Report{Subject: subject}, Expected: expected, Conclusion: c.Conclusion()}
}
