"""The least that any Streamlit app pays: parse a file on one page, then show a table and a chart on another."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st


def upload() -> None:
    st.title("Upload")
    if file := st.file_uploader("File", key="picker-replace"):
        if st.session_state.get("file") != file.file_id:
            st.session_state.update(file=file.file_id, frame=pd.read_csv(file, engine="pyarrow"))
        if st.button("See the scoreboard"):
            st.switch_page(st.Page(scoreboard, title="Scoreboard"))


def scoreboard() -> None:
    st.title("Scoreboard")
    head = st.session_state["frame"].head(st.slider("Rows", 5, 500, 100))
    st.dataframe(head.head(5))
    st.plotly_chart(go.Figure(go.Scatter(y=head.iloc[:, 2]), {"title": {"text": "Chart"}}))


st.navigation([st.Page(upload, title="Upload"), st.Page(scoreboard, title="Scoreboard")], position="top").run()
