from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from league.api import rules, table

app_name = "api"
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("score/", rules.Score.as_view(), name="score"),
    path("referee/", rules.Referee.as_view(), name="referee"),
    path("matches/<id:pk>/card/", table.Card.as_view(), name="card"),
    path("matches/<id:pk>/entries/", table.Entries.as_view(), name="entries"),
    path("matches/<id:pk>/verdict/", table.Verdict.as_view(), name="verdict"),
]
