"""How much of a recurrent network's gradient reaches each earlier step."""

import plotly.graph_objects as go

from playground.figures.style import NEUTRAL, POSITIVE
from playground.nn.arrays import Array


def through_time_figure(now: Array, at_first: Array, epoch: int) -> go.Figure:
    traces = [go.Scatter(y=at_first, name="epoch 0", line={"color": NEUTRAL, "dash": "dot"})]
    if epoch:
        traces.append(go.Scatter(y=now, name=f"epoch {epoch}", line={"color": POSITIVE}))
    layout = {
        "xaxis": {"title": {"text": "steps back from the last"}, "dtick": 1},
        "yaxis": {"title": {"text": "size of δ"}, "type": "log", "exponentformat": "e"},
        "showlegend": True,
        "margin": {"t": 10},
    }
    return go.Figure(traces, layout).update_traces(mode="lines+markers")
