"""From a CSV file to a trained, tested model that can be saved, and that reads raw files."""

from annlab.tabular.model import TableModel, load_table_model
from annlab.tabular.pipeline import train_table
from annlab.tabular.report import Report

__all__ = ["train_table", "Report", "TableModel", "load_table_model"]
