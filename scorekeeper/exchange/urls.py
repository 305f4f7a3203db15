from django.urls import path

from .views import export, upload

app_name = "exchange"
urlpatterns = [
    path("import/", upload.upload, name="import"),
    path("import/template/", upload.template, name="template"),
    path("s/<str:link>/export/", export.page, name="export"),
    path("s/<str:link>/export/session.<slug:extension>", export.download, name="download"),
]
