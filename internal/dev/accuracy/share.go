package main

import (
	"fmt"
	"math"
)

// A share is a proportion of a sample, whose members may have weights.
type share struct{ part, whole float64 }

func (s *share) add(weight float64, inPart bool) {
	s.whole += weight
	if inPart {
		s.part += weight
	}
}

// interval returns Wilson's 95% score interval. The sum of the weights stands for the size of the sample.
func (s share) interval() (low, high float64) {
	const z = 1.96
	centre := s.part + z*z/2
	radius := z * math.Sqrt(s.part*(s.whole-s.part)/s.whole+z*z/4)
	return max(0, (centre-radius)/(s.whole+z*z)), min(1, (centre+radius)/(s.whole+z*z))
}

// percent reads "50% (24–76)".
func (s share) percent() string {
	if s.whole == 0 {
		return ""
	}
	low, high := s.interval()
	return fmt.Sprintf("%.0f%% (%.0f–%.0f)", 100*s.part/s.whole, 100*low, 100*high)
}

// count reads "5 of 10".
func (s share) count() string {
	if s.whole == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f of %.0f", s.part, s.whole)
}
