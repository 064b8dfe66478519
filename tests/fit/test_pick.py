from hypothesis import given
from hypothesis import strategies as st

from dubeditor.fit.ranking import pick, rank
from dubeditor.script.candidate import Candidate

SCORES = st.floats(-20, 1) | st.sampled_from([-0.5, -0.25, float("-inf")])


@given(
    st.lists(st.tuples(st.integers(0, 12), SCORES), min_size=1),
    st.integers(1, 12),
    st.floats(0, 1, exclude_max=True) | st.sampled_from([0.3, 0.5]),
)
def test_the_pick_is_the_first_of_the_ranking_in_any_order(figures, budget, alpha):
    candidates = [Candidate(str(number), *pair) for number, pair in enumerate(figures)]
    assert pick(candidates, budget, alpha) is rank(candidates, budget, alpha)[0]
