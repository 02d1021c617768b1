"""The gradebook, and the policy that turns its raw scores into marks."""
