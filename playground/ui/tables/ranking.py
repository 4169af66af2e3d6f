"""The chosen inputs, ranked by what they tell about the target."""

from functools import partial

import streamlit as st

from playground.analysis.information import Ranking, Worth, parts_for, rank
from playground.data.dataset import Dataset
from playground.data.tables.reading import quoted
from playground.ui.widgets.progress import job_result
from playground.ui.widgets.text import plain

SECTION = "table-ranking"
MOST_PAIRS = 30
SMALL_INPUTS = 12  # their 66 pairs are ranked sooner than a job could start


def ranking_section(dataset: Dataset) -> None:
    with st.expander("Which inputs tell most?", key=SECTION, on_change="rerun") as section:
        if not section.open:
            return
        ranking = _ranking(dataset)
        st.text(
            f"{quoted(dataset.target_names[0])} has an entropy of {ranking.target_entropy:.2f} "
            "bits. An input's gain is how many of those it tells."
        )
        if trap := ranking.trap:
            first, second = map(quoted, trap.names)
            st.info(
                plain(
                    f"{first} and {second} tell little or nothing alone, but {trap.gain:.2f} bits "
                    "together. This is XOR's trap: judged one at a time, both would be dropped."
                )
            )
        _worths("Input", ranking.singles)
        if ranking.pairs:
            _worths("Pair", ranking.pairs[:MOST_PAIRS])
        st.caption(
            "Entropy measures spread, and gain measures relevance. A column with more than four "
            f"different numbers is first cut into {parts_for(len(dataset.inputs))} equally full "
            "parts. With few rows, some gain is chance."
        )


def _ranking(dataset: Dataset) -> Ranking:
    if len(dataset.columns) <= SMALL_INPUTS:
        return rank(dataset)
    work, label = partial(rank, dataset), "Ranking the inputs"
    return job_result("table-ranking-job", dataset, work, label, _fold, in_dialog=True)


def _fold() -> None:
    st.session_state[SECTION] = False


def _worths(heading: str, worths: list[Worth]) -> None:
    bits = st.column_config.NumberColumn(format="%.2f")
    st.dataframe(
        {
            heading: [" and ".join(worth.names) for worth in worths],
            "Entropy, bits": [worth.entropy for worth in worths],
            "Gain, bits": [worth.gain for worth in worths],
        },
        height=min(38 + 26 * len(worths), 196),
        row_height=26,
        hide_index=True,
        column_config={"Entropy, bits": bits, "Gain, bits": bits},
    )
