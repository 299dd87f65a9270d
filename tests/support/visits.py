"""A small log of visits, and a short way to write programs on it."""

import re

from unimath.processing.tables import as_table

VISITS = as_table(
    """Visit,Date,Clinic,Doctor,Fee,Minutes,Discount,Paid,Notes
V-1,2023-12-04,Uptown,Ana Ruiz,$100,20,0%,Yes,
V-2,2024-01-15,Old Mill,Ana Ruiz,$200,50,10%,No,late arrival
V-3,2024-02-06,Uptown,Ben Cole,$120,30,0%,Yes,
V-4,2024-03-05,Harbour View,Mei Tan,$90,5,0%,No,
V-5,2024-03-09,Uptown,Ben Cole,$170,40,10%,Yes,paid late
V-6,2024-02-20,Old Mill,Ana Ruiz,$160,40,0%,No,
V-7,2024-04-05,Harbour View,Ana Ruiz,$250,45,5%,Yes,referred
V-8,2024-03-30,Harbour View,Ben Cole,$60,20,0%,Yes,"""
)


def program(source):
    """`[Fee]` stands for `column("Fee")`."""
    return re.sub(r"\[([^]]+)]", r'column("\1")', source)
